import { range } from "../../base/lists.js";
import { describeChoice, type JudgedOption, withoutCopies } from "../../coach/advice.js";
import { type BoardRow, type Box, boardRows, boardTotals, chipsAt } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { NO_DICE } from "../../dice/packed.js";
import { formatPacked } from "../../dice/text.js";
import { formatDice } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import { endedIn, type PlayedTurn, throwsOf } from "../../games/turn.js";
import { optionColumns } from "../../terminal/option-columns.js";
import { paint } from "../../terminal/paint.js";
import { type Column, gridTable, table } from "../../terminal/table.js";
import { shortenApart } from "../../text/width.js";

/** A line of the card: a hole, or one of the totals under it. */
type CardLine = Partial<BoardRow> & { name: string; figures?: string[] };

/** What the seats may take of a line of 100. */
const SEAT_COLUMNS = 60;

const BOX_STYLES: Partial<Record<Box["state"], (text: string) => string>> = {
  posted: (text) => paint.bold(paint.yellow(text)),
  won: paint.green,
  lost: paint.dim,
  halved: paint.dim,
};

function offerText({ offer }: CardLine): string {
  if (!offer) return "";
  return `${String(offer.score).padStart(2)}${offer.bonus > 0 ? ` +${offer.bonus}` : ""}${offer.outcome ? ` ${offer.outcome}` : ""}`;
}

function cards(session: Session): string {
  const { board, names } = session;
  const rows = boardRows(session.state);
  const heads = shortenApart(names, Math.min(20, Math.floor(SEAT_COLUMNS / names.length) - 2));
  const columns: Column<CardLine>[] = [
    { head: "#", cell: ({ hole }) => (hole === undefined ? "" : String(hole + 1)) },
    { head: "hole", text: true, cell: ({ id, name }) => id ?? name, style: ({ id }) => (id ? undefined : paint.bold) },
    ...range(board.players).map((seat) => ({
      head: heads[seat].padStart(6),
      // Brackets make a posted score stand out where there is no colour.
      cell: ({ boxes, figures }: CardLine) =>
        figures?.[seat] ?? (boxes?.[seat].state === "posted" ? `[${boxes[seat].text}]` : boxes?.[seat].text || "·"),
      style: ({ boxes }: CardLine) => (boxes ? BOX_STYLES[boxes[seat].state] : paint.bold),
    })),
  ];
  if (rows.some(({ offer }) => offer)) {
    const style = ({ offer }: CardLine) =>
      offer?.outcome === "wins" ? paint.green : offer?.score === 0 ? paint.dim : undefined;
    columns.push({ head: "your dice score", text: true, cell: offerText, style });
  }
  const posted = rows.some(({ boxes }) => boxes.some(({ state }) => state === "posted"));
  return (
    table<CardLine>([...rows, ...boardTotals(board)], columns) +
    (posted ? paint.dim("\n[n] is posted: the score to beat") : "")
  );
}

function chipTable(session: Session): string {
  const { board, game, turns, rounds, setup } = session;
  const marks = board.rankingScores();
  const leads = (seat: number): boolean => seat < turns.length && marks[seat] === Math.max(...marks);
  const hand = (turn: PlayedTurn | undefined): string =>
    turn?.outcome ? `${formatPacked(throwsOf(turn).at(-1) ?? NO_DICE, game)} ${endedIn(turn.outcome)}` : "";
  const seats = table(range(board.players), [
    { head: "seat", cell: (seat) => String(seat + 1) },
    { head: "player", text: true, cell: (seat) => session.at(seat).name },
    { head: "chips", cell: (seat) => chipsAt(session, seat) },
    {
      head: "hand",
      text: true,
      cell: (seat) => hand(turns[seat]),
      style: (seat) => (leads(seat) ? paint.yellow : undefined),
    },
    { head: "", text: true, cell: (seat) => (leads(seat) ? (board.over ? "best" : "to beat") : "") },
  ]);
  return `Round ${rounds.length} of ${setup.rounds}${board.over ? "" : `, pot ${board.players}`}\n${seats}`;
}

export function boardText(session: Session): string {
  return session.board.objective.forChips ? chipTable(session) : cards(session);
}

export function hintText(decision: GameState, options: readonly JudgedOption[]): string {
  return `Hint: ${describeChoice(decision, options[0].choice)}.\n${table(withoutCopies(decision, options).slice(0, 4), optionColumns(decision, options[0]))}`;
}

export function helpText({ game, setup, board }: Session): string {
  const holes = game.holeIds.slice(-1);
  const dice = formatDice([2, 4, 4, 5, 5, 6].slice(-game.dice), game);
  const real = [
    [`final ${dice}`, "just the dice that the turn ended on"],
    [`${dice} after 2`, "the dice as they lie after the second throw, as for a hint"],
    ...holes.map((hole) => [`SCORE in ${hole}`, "just a score; with a joker's bonus, write 25+100"]),
    ["throw", "when asked for a throw: let the computer make this one"],
    ["correct", "list the turns, to enter one again and keep the later ones"],
  ];
  const lines = [
    [formatDice([5, 5, 6], game), "keep those dice and throw the rest"],
    ["none", "throw all the dice again"],
    ["all", board.open !== 0 ? "stand, and go on to choose a hole" : "stand on your hand"],
    ...holes.map((hole) => [hole, "write the dice in that hole, after any throw; #3 is the third hole"]),
    ...(setup.manualDice ? real : []),
    ["undo", "take back the last entry or correction"],
    ["redo", "put back what undo took"],
    ["hint", "the best choices, and what the others cost"],
    ["board", "show the game again"],
    ["quit", "save the game and leave"],
  ];
  return gridTable([["type", "to"], ...lines], 2);
}
