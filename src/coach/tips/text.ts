// Tips and their cases as the terminal, the report and the page put them.

import { formatPacked } from "../../dice/text.js";
import { type MoveFormatter, TERMINAL_FORMAT } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import type { Objective } from "../../games/objective.js";
import { stateAt } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { fixed, percent, pluralize } from "../../text/numbers.js";
import { boardRows } from "../scoreboard.js";
import type { HabitColumns, TipCase } from "./listing.js";

/** A mean cost, which wants more digits than one equity does. */
export function formatLoss({ inPoints }: Objective, loss: number | null): string {
  const digits = inPoints ? 2 : 4;
  return loss && Math.abs(loss) < 10 ** (1 - digits)
    ? Number(loss.toPrecision(2)).toFixed(Math.min(12, 1 - Math.floor(Math.log10(Math.abs(loss)))))
    : fixed(loss, digits);
}

export function oftenText(perGame: number): string {
  if (perGame === 0) return "never";
  return perGame >= 0.95
    ? `${fixed(perGame, 1)} times a game`
    : `once in ${fixed(1 / perGame, perGame > 0.2 ? 1 : 0)} games`;
}

/** What a tip saves or, for a `change` from a baseline, what that gains or costs. */
export function costText(objective: Objective, row: HabitColumns, isChange = false): string {
  const { cost, costLow, costHigh, share, perGame } = row;
  const isGain = isChange && cost < 0;
  const [value, low, high] = (isGain ? [-cost, -costHigh, -costLow] : [cost, costLow, costHigh]).map((figure) =>
    formatLoss(objective, figure),
  );
  const amount = `${value}${objective.inPoints ? " points" : ""} a game (${low} to ${high})`;
  const verb = isChange ? (isGain ? "The change gains" : "The change costs") : "Saves";
  return `${verb} ${amount}, ${percent(share, 0)} of ${isGain ? "its" : "the"} loss; ${oftenText(perGame)}.`;
}

/** A case at a glance. */
export interface CaseView {
  state: GameState;
  standing: string;
  /** The dice as they are typed, and the throws that are left, if any are. */
  dice: string;
  left: string;
  moves: [played: string, better: string];
  /** The whole card, or the earlier seats' hands, as a table whose first row is its heads. It is empty in a first seat. */
  grid: string[][];
}

function standingAt({ board, game }: GameState): string {
  const standing = board.objective.standing(board.rankingScores(), board.seat);
  if (board.open === 0) return standing;
  const { toNextStep, bonusOpen } = board.sides[board.seat];
  const bonus = bonusOpen ? ` The upper bonus needs ${toNextStep}.` : "";
  return `Turn ${Math.floor(board.turnsPlayed / board.players) + 1} of ${game.turnsPerSeat}. ${standing}${bonus}`;
}

function gridOf(state: GameState, words: MoveFormatter): string[][] {
  const { board, game } = state;
  const hands = board.toPosition().earlier?.map((hand, seat) => [String(seat + 1), String(hand)]);
  if (hands) return hands.length > 0 ? [["seat", "hand"], ...hands] : [];
  const others = [...board.sides.keys()].filter((seat) => seat !== board.seat && seat < board.players);
  const heads = others.map((seat) => (others.length > 1 ? `seat ${seat + 1}` : "theirs"));
  const rows = boardRows(state).map(({ id, boxes, offer }) => [
    words.hole(id, game),
    ...[board.seat, ...others].map((seat) => String(boxes[seat].score ?? "·")),
    String(offer?.score ?? ""),
  ]);
  return [["hole", "yours", ...heads, "dice score"], ...rows];
}

export function caseView(game: Game, one: TipCase, words: MoveFormatter = TERMINAL_FORMAT): CaseView {
  const state = stateAt(JSON.parse(one.position), game);
  const withAim = (move: string, aim: string | null): string => (aim ? `${move}, for ${aim}` : move);
  return {
    state,
    standing: standingAt(state),
    dice: formatPacked(state.roll, game),
    left: state.rollsLeft > 0 ? `with ${pluralize(state.rollsLeft, "throw")} left` : "",
    moves: [withAim(one.played, one.playedFor), withAim(one.better, one.betterFor)],
    grid: gridOf(state, words),
  };
}
