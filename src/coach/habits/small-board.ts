import { formatPacked } from "../../dice/text.js";
import { type MoveFormatter, PAGE_FORMAT, showDice, TERMINAL_FORMAT } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { pluralize } from "../../text/numbers.js";
import { boardRows } from "../scoreboard.js";
import { movesOf } from "./cost-text.js";
import type { HabitColumns } from "./listing.js";

/** A typical case at a glance. */
export interface SmallBoard {
  state: GameState;
  standing: string;
  /** The dice as they are typed, and the throws that are left, if any are. */
  dice: string;
  left: string;
  moves: [played: string, better: string];
  /** A table whose first row and first column are heads. It has a column for each open hole or earlier seat that is shown. */
  grid: string[][];
}

function standingAt({ board, game }: GameState): string {
  const standing = board.objective.standing(board.rankingScores(), board.seat);
  if (board.open === 0) return standing;
  const { toNextStep, bonusOpen } = board.sides[board.seat];
  const bonus = bonusOpen ? ` The upper bonus needs ${toNextStep}.` : "";
  return `Turn ${Math.floor(board.turnsPlayed / board.players) + 1} of ${game.turnsPerSeat}. ${standing}${bonus}`;
}

/** The holes that the case names come first, then those with a post, then those where the dice score. */
function holeColumns(state: GameState, text: string, most: number, words: MoveFormatter): string[][] {
  const { board, roll } = state;
  const said = ` ${text.replace(/[,.()]/g, " ")} `;
  const open = boardRows(state).flatMap(({ id, hole, offer }) => {
    if (!(board.open & (1 << hole))) return [];
    const name = words.hole(id, board.game);
    const post = board.compareWithPost(roll, hole, 0)?.post;
    const weight =
      4 * Number(said.includes(` ${name} `)) + 2 * Number(post !== undefined) + Number(Boolean(offer?.score));
    return { weight, cells: [name, ...(board.objective.byHole ? [post ?? "·"] : []), String(offer?.score ?? "–")] };
  });
  const shown = open.toSorted((a, b) => b.weight - a.weight).slice(0, most);
  const heads = ["open", ...(board.objective.byHole ? ["posted"] : []), "dice score"];
  const more = open.length > most ? [[`+${open.length - most} more`]] : [];
  return [heads, ...open.filter((hole) => shown.includes(hole)).map(({ cells }) => cells), ...more];
}

/** `most` is the most holes to show. `shown` is as for a listing. */
export function smallBoard(game: Game, row: HabitColumns, most: number, shown = false): SmallBoard {
  const state = stateAt(JSON.parse(row.position), game);
  const { board, roll, rollsLeft } = state;
  const words = shown ? PAGE_FORMAT : TERMINAL_FORMAT;
  const moves = movesOf(row);
  const left = rollsLeft > 0 ? `with ${pluralize(rollsLeft, "throw")} left` : "";
  const hands = (board.toPosition().earlier ?? []).map((hand, seat) => [
    String(seat + 1),
    shown ? showDice(String(hand)) : String(hand),
  ]);
  const earlier = hands.length > 0 ? [["seat", "hand"], ...hands] : [];
  const columns = board.open === 0 ? earlier : holeColumns(state, [row.habit, ...moves].join(" "), most, words);
  const grid = (columns[0] ?? []).map((_, line) => columns.map((cells) => cells[line] ?? ""));
  return { state, standing: standingAt(state), dice: formatPacked(roll, game), left, moves, grid };
}
