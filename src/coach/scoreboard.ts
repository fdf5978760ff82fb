import { range, sum } from "../base/lists.js";
import { type Board, type MoveFormatter, resultsOn, TERMINAL_FORMAT } from "../games/board.js";
import { holeResult } from "../games/scorecard/board.js";
import { holesIn } from "../games/scorecard/hole-masks.js";
import { EMPTY, rivalAmong } from "../games/scorecard/side.js";
import type { GameState } from "../games/state.js";
import type { Session } from "./session.js";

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

const OFFERS = { won: "wins", halved: "halves", lost: "loses" } as const;

function boxOf({ objective, sides }: Board, seat: number, hole: number): Box {
  const score = sides[seat].scores[hole];
  const theirs = rivalAmong(sides, seat).scores[hole];
  if (score === EMPTY) return { state: "empty", text: "", score: null };
  if (!objective.byHole || theirs === EMPTY)
    return { state: objective.byHole ? "posted" : "score", text: String(score), score };
  const state = holeResult(score, theirs);
  return { state, text: { won: "1", halved: "½", lost: "0" }[state], score };
}

/** The cards, as the terminal and the page show them. */
export function boardRows({ choosing, roll, unused, board, game }: GameState): BoardRow[] {
  const offerAt = (hole: number): BoardRow["offer"] => {
    if (!choosing || board.illegalHoleReason(roll, hole)) return null;
    const { score = 0, bonus = 0 } = board.outcomeOf(roll, hole, unused);
    const answer = board.compareWithPost(roll, hole, unused);
    return { score, bonus, outcome: answer ? OFFERS[holeResult(answer.lead, 0)] : null };
  };
  return game.holeIds.map((id, hole) => ({
    hole,
    id,
    name: game.nameOf(id),
    boxes: range(board.players).map((seat) => boxOf(board, seat, hole)),
    offer: offerAt(hole),
  }));
}

/** The lines under the holes: what wins the game, and any bonus. Each has a figure for each seat. */
export function boardTotals(board: Board): { name: string; figures: string[] }[] {
  const { sides } = board;
  const [{ card: game }] = sides;
  const { upperBonus, joker } = game.definition;
  const line = (name: string, figure: (seat: number) => number | string) => ({
    name,
    figures: range(board.players).map((seat) => String(figure(seat))),
  });
  if (board.objective.byHole) return [line("Holes won", (seat) => board.rankingScores()[seat])];
  const upper = (seat: number): number => game.bonusAt(sides[seat].gap);
  const toGo = (seat: number): string => `${upper(seat) > 0 ? `${upper(seat)}; ` : ""}${sides[seat].toNextStep} to go`;
  const subtotal = (seat: number): number =>
    sum(holesIn(game.bonusHoles).map((hole) => Math.max(0, sides[seat].scores[hole])));
  return [
    ...(upperBonus
      ? [
          line("Upper boxes", subtotal),
          line("Upper bonus", (seat) => (sides[seat].bonusOpen ? toGo(seat) : upper(seat))),
        ]
      : []),
    ...(joker?.bonus ? [line("Joker bonus", (seat) => sides[seat].extra - upper(seat))] : []),
    line("Total", (seat) => sides[seat].total),
  ];
}

/** A shared pot can leave part of a chip. */
function formatChips(chips: number): string {
  return String(Math.round(chips * 100) / 100 + 0);
}

/** A seat's chips. While a round is played, each ante is in the pot. */
export function chipsAt(session: Session, seat: number): string {
  return formatChips(session.chips[session.participantAt(seat)] - (session.board.over ? 0 : 1));
}

/** The turn that has just ended, in words. */
export function lastTurnText(session: Session, words: MoveFormatter = TERMINAL_FORMAT): string {
  const turn = session.turns.at(-1);
  return turn ? `${session.at(turn.seat).name} ${session.board.describeTurn(turn, words)}` : "";
}

const allOf = (names: readonly string[]): string => new Intl.ListFormat("en-GB").format(names);

function winnersOf(session: Session): string[] {
  return resultsOn(session.board).flatMap((result, seat) => (result > 0 ? session.at(seat).name : []));
}

/** How a game that is over came out. */
export function verdictText(session: Session): string {
  const { board, chips, setup } = session;
  if (board.objective.forChips) {
    const most = formatChips(Math.max(...chips));
    const leaders = setup.participants.filter((_, i) => formatChips(chips[i]) === most).map(({ name }) => name);
    return `${allOf(leaders)} ${leaders.length > 1 ? "tied" : "won"} with ${most} chips.`;
  }
  const first = winnersOf(session);
  const score = board
    .rankingScores()
    .sort((a, b) => b - a)
    .join("–");
  const verdict = board.objective.inPoints ? "" : `, and ${first.length > 0 ? "won" : "lost"}`;
  if (board.players === 1) return `${session.at(0).name} scored ${score}${verdict}.`;
  if (first.length === board.players) return `a draw, ${score}.`;
  return `${allOf(first)} ${first.length > 1 ? "shared first place," : "won"} ${score}.`;
}

/** How the game, or a round of poker dice, came out. */
export function resultText(session: Session): string {
  const { objective, players } = session.board;
  const over = session.phase === "over" ? `Game over: ${verdictText(session)}` : "";
  if (!objective.forChips) return over;
  const first = winnersOf(session);
  return `${allOf(first)} ${first.length > 1 ? "shared" : "took"} the pot of ${players}. ${over}`.trim();
}
