import { range } from "../../base/lists.js";
import { describeChoice, formatEquity, type JudgedOption } from "../../coach/advice.js";
import { type BoardRow, type Box, boardRows, boardTotals, seatRows } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { formatDice } from "../../dice/text.js";
import type { PokerBoard } from "../../games/poker/board.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { GameState } from "../../games/state.js";
import { shortenApart } from "../../text/width.js";
import { type Column, paint, table } from "../table.js";

/** A line of the card: a hole, or one of the totals under it. */
type Line = Partial<BoardRow> & { name: string; figures?: string[] };

/** What the seats may take of a line of 100. */
const SEAT_COLUMNS = 60;

const BOX_STYLES: Partial<Record<Box["state"], (text: string) => string>> = {
  posted: (text) => paint.bold(paint.yellow(text)),
  won: paint.green,
  lost: paint.dim,
  halved: paint.dim,
};

function offerText({ offer }: Line): string {
  if (!offer) return "";
  return `${String(offer.score).padStart(2)}${offer.bonus > 0 ? ` +${offer.bonus}` : ""}${offer.outcome ? ` ${offer.outcome}` : ""}`;
}

function cards(session: Session, board: CardBoard): string {
  const rows = boardRows(session.state, board);
  const names = range(board.players).map((seat) => session.at(seat).name);
  const heads = shortenApart(names, Math.min(20, Math.floor(SEAT_COLUMNS / names.length) - 2));
  const columns: Column<Line>[] = [
    { head: "#", cell: ({ hole }) => (hole === undefined ? "" : String(hole + 1)) },
    { head: "hole", text: true, cell: ({ id, name }) => id ?? name, style: ({ id }) => (id ? undefined : paint.bold) },
    ...range(board.players).map((seat) => ({
      head: heads[seat].padStart(6),
      // Brackets make a posted score stand out where there is no colour.
      cell: ({ boxes, figures }: Line) =>
        figures?.[seat] ?? (boxes?.[seat].state === "posted" ? `[${boxes[seat].text}]` : boxes?.[seat].text || "·"),
      style: ({ boxes }: Line) => (boxes ? BOX_STYLES[boxes[seat].state] : paint.bold),
    })),
  ];
  if (rows.some(({ offer }) => offer)) {
    const style = ({ offer }: Line) =>
      offer?.outcome === "wins" ? paint.green : offer?.score === 0 ? paint.dim : undefined;
    columns.push({ head: "your dice score", text: true, cell: offerText, style });
  }
  const posted = rows.some(({ boxes }) => boxes.some(({ state }) => state === "posted"));
  return (
    table<Line>([...rows, ...boardTotals(board)], columns) +
    (posted ? paint.dim("\n[n] is posted: the score to beat") : "")
  );
}

function pokerTable(session: Session, round: PokerBoard): string {
  const rows = seatRows(session, round);
  return `Round ${session.rounds.length} of ${session.setup.rounds}${round.over ? "" : `, pot ${round.players}`}\n${table(
    rows,
    [
      { head: "seat", cell: (row) => String(rows.indexOf(row) + 1) },
      { head: "player", text: true, cell: (row) => row.name },
      { head: "chips", cell: (row) => row.chips },
      {
        head: "hand",
        text: true,
        cell: (row) => row.dice && `${row.dice} ${row.rank}`,
        style: (row) => (row.leads ? paint.yellow : undefined),
      },
      { head: "", text: true, cell: (row) => (row.leads ? (round.over ? "best" : "to beat") : "") },
    ],
  )}`;
}

export function boardText(session: Session): string {
  const { board } = session;
  return board.kind === "poker" ? pokerTable(session, board) : cards(session, board);
}

export function hintText(decision: GameState, options: readonly JudgedOption[]): string {
  const { board } = decision;
  return `Hint: ${describeChoice(decision, options[0].choice)}.\n${table(options.slice(0, 4), [
    { head: "option", text: true, cell: ({ choice }) => describeChoice(decision, choice) },
    { head: board.equityName, cell: ({ equity }) => formatEquity(board, equity) },
    { head: "costs", cell: (option) => (option === options[0] ? "best" : formatEquity(board, option.cost)) },
  ])}`;
}

export function helpText({ game, setup }: Session): string {
  const holes = game.holeIds.slice(-1);
  const lines = [
    [formatDice([5, 5, 6], game), "keep those dice and throw the rest"],
    ["none", "throw all the dice again"],
    ["all", holes.length > 0 ? "stand, and go on to choose a hole" : "stand on your hand"],
    ...holes.map((hole) => [hole, "write the dice in that hole, after any throw; #3 is the third hole"]),
    ...(setup.manualDice ? [["throw", "when asked for a throw: let the computer make this one"]] : []),
    ["hint", "the best choices, and what the others cost"],
    ["board", "show the game again"],
    ["quit", "save the game and leave"],
  ];
  return table(lines, [
    { head: "type", text: true, cell: ([typed]) => typed },
    { head: "to", text: true, cell: ([, meaning]) => meaning },
  ]);
}
