import { range, sum } from "../base/lists.js";
import { NO_DICE } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import type { PokerBoard } from "../games/poker/board.js";
import type { PokerDice } from "../games/poker/poker-dice.js";
import { type CardBoard, EMPTY } from "../games/scorecard/board.js";
import { holesIn } from "../games/scorecard/scorecard.js";
import type { GameState } from "../games/state.js";
import { throwsOf } from "../games/turn.js";
import { counted } from "../text/numbers.js";
import type { Session } from "./session.js";
import { TYPED, type Words } from "./words.js";

/** How one player's box in one hole is shown. */
export interface Box {
  /** In a game won on holes, a decided hole shows its result in place of the scores. */
  state: "empty" | "score" | "posted" | "won" | "lost" | "halved";
  text: string;
  score: number | null;
}

export interface BoardRow {
  hole: number;
  id: string;
  name: string;
  /** For each seat. */
  boxes: Box[];
  /** What the dice on the table would score here for the mover, if they may go here. */
  offer: { score: number; bonus: number; outcome: "wins" | "halves" | "loses" | null } | null;
}

function boxOf(board: CardBoard, seat: number, hole: number): Box {
  const { game, sides } = board;
  const score = sides[seat].scores[hole];
  const theirs = board.rivalOf(seat).scores[hole];
  if (score === EMPTY) return { state: "empty", text: "", score: null };
  if (game.winner === "total" || theirs === EMPTY)
    return { state: game.winner === "total" ? "score" : "posted", text: String(score), score };
  if (score === theirs) return { state: "halved", text: "½", score };
  return score > theirs ? { state: "won", text: "1", score } : { state: "lost", text: "0", score };
}

/** The cards, as the terminal and the page show them. */
export function boardRows({ choosing, roll }: GameState, board: CardBoard): BoardRow[] {
  const { game, mover, other } = board;
  const offerAt = (hole: number): BoardRow["offer"] => {
    if (!choosing || !(mover.legalFor(roll) & (1 << hole))) return null;
    const { score, bonus } = board.outcomeOf(roll, hole);
    const answers = game.winner === "holes" && other.scores[hole] !== EMPTY;
    const outcome = answers ? (["loses", "halves", "wins"] as const)[Math.sign(score - other.scores[hole]) + 1] : null;
    return { score, bonus, outcome };
  };
  return game.definition.holes.map(({ id, name }, hole) => ({
    hole,
    id,
    name,
    boxes: range(board.players).map((seat) => boxOf(board, seat, hole)),
    offer: offerAt(hole),
  }));
}

/** The lines under the holes: what wins the game, and any bonus. Each has a figure for each seat. */
export function boardTotals(board: CardBoard): { name: string; figures: string[] }[] {
  const { game, sides } = board;
  const { upperBonus, joker } = game.definition;
  const line = (name: string, figure: (seat: number) => number | string) => ({
    name,
    figures: range(board.players).map((seat) => String(figure(seat))),
  });
  if (game.winner === "holes") return [line("Holes won", (seat) => board.holesWon(seat))];
  const upper = (seat: number): number => (upperBonus && sides[seat].gap === 0 ? upperBonus.points : 0);
  const stillOpen = (seat: number): boolean => sides[seat].gap > 0 && (sides[seat].unfilled & game.bonusHoles) !== 0;
  const subtotal = (seat: number): number =>
    sum(holesIn(game.bonusHoles).map((hole) => Math.max(0, sides[seat].scores[hole])));
  return [
    ...(upperBonus
      ? [
          line("Upper boxes", subtotal),
          line("Upper bonus", (seat) => (stillOpen(seat) ? `${sides[seat].gap} to go` : upper(seat))),
        ]
      : []),
    ...(joker?.bonus ? [line("Joker bonus", (seat) => sides[seat].extra - upper(seat))] : []),
    line("Total", (seat) => sides[seat].total),
  ];
}

/** A shared pot can leave part of a chip. */
export function formatChips(chips: number): string {
  return String(Math.round(chips * 100) / 100 + 0);
}

export interface SeatRow {
  name: string;
  chips: string;
  /** Empty until the seat has had its turn. */
  dice: string;
  rank: string;
  leads: boolean;
}

/** A poker table in seat order. While a round is played, each ante is in the pot. */
export function seatRows(session: Session, round: PokerBoard): SeatRow[] {
  return range(round.players).map((seat) => {
    const hand = round.hands[seat];
    return {
      name: session.at(seat).name,
      chips: formatChips(session.chips[session.participantAt(seat)] - (round.over ? 0 : 1)),
      dice: hand ? formatPacked(hand.counts, round.game) : "",
      rank: hand?.rank ?? "",
      leads: hand?.level === round.best,
    };
  });
}

/** The turn that has just ended, in words. */
export function lastTurnText(session: Session, words: Words = TYPED): string {
  const { game } = session;
  const turn = session.turns.at(-1);
  if (!turn?.outcome) return "";
  const { name } = session.at(turn.seat);
  if ("hand" in turn.outcome) {
    const throws = throwsOf(turn);
    const limit =
      turn.seat === 0 && (session.game as PokerDice).leaderSetsThrows
        ? ` The others get ${counted(throws.length, "throw")}.`
        : "";
    return `${name} stood on ${words.dice(throws.at(-1) ?? NO_DICE, game)}: ${words.hole(turn.outcome.hand, game)}.${limit}`;
  }
  const { score, bonus } = turn.outcome;
  const board = session.board as CardBoard;
  const hole = board.game.holeIndex(turn.outcome.hole);
  const theirs = board.rivalOf(turn.seat).scores[hole];
  const { state } = boxOf(board, turn.seat, hole);
  const result =
    state === "won" || state === "lost" || state === "halved" ? ` against ${theirs}, and ${state} the hole` : "";
  return `${name} wrote ${score} in ${words.hole(turn.outcome.hole, game)}${result}${bonus ? `, and earned ${bonus} extra` : ""}.`;
}

/** Joins names as "A, B and C". */
function andAlso(text: string, name: string, place: number, names: readonly string[]): string {
  return `${text}${place === names.length - 1 ? " and" : ","} ${name}`;
}

/** How the game, or a round of poker dice, came out. */
export function resultText(session: Session): string {
  const { board, chips, setup } = session;
  if (board.kind === "poker") {
    const winners = range(board.players).filter((seat) => board.hands[seat].level === board.best);
    const pot = `${winners.map((seat) => session.at(seat).name).reduce(andAlso)} ${winners.length > 1 ? "shared" : "took"} the pot of ${board.players}.`;
    const most = formatChips(Math.max(...chips));
    const leaders = setup.participants.filter((_, i) => formatChips(chips[i]) === most).map(({ name }) => name);
    return session.phase === "over"
      ? `${pot} Game over: ${leaders.reduce(andAlso)} ${leaders.length > 1 ? "tied" : "won"} with ${most} chips.`
      : pot;
  }
  const figures = range(board.players).map((seat) =>
    board.game.winner === "holes" ? board.holesWon(seat) : board.sides[seat].total,
  );
  if (board.players === 1) return `Game over: ${session.at(0).name} scored ${figures[0]}.`;
  const score = figures.toSorted((a, b) => b - a).join("–");
  const first = range(board.players).flatMap((seat) =>
    figures[seat] === Math.max(...figures) ? session.at(seat).name : [],
  );
  if (first.length === board.players) return `Game over: a draw, ${score}.`;
  return `Game over: ${first.reduce(andAlso)} ${first.length > 1 ? "shared first place," : "won"} ${score}.`;
}
