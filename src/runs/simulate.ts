import type { TurnCell, TurnTally } from "../arena/turns.js";
import { InputError, option, words } from "../base/errors.js";
import { range, unique } from "../base/lists.js";
import type { DiceInput } from "../dice/text.js";
import { contestOf, formatPost, readPost } from "../games/contest.js";
import { checkSeats, type Game, gameOf } from "../games/game.js";
import { turnSentence } from "../report/sentences.js";
import { type TurnReports, turnReportNames, turnReports } from "../report/turn-reports.js";
import { eitherOf, listed } from "../text/names.js";
import { counted, parseCount } from "../text/numbers.js";
import { entrantsIn, type Plan } from "./plan.js";
import type { RunOptions } from "./request.js";
import type { RunKind } from "./run-kind.js";

export interface SimulateOptions extends RunOptions {
  /** For each strategy on each hole. The default is a million. */
  turns?: number | string;
  /** The default is every hole. */
  holes?: string | number | readonly (string | number)[];
  /** The same as `holes`, named as the flag is. */
  hole?: SimulateOptions["holes"];
  /** The score, or poker hand, that the opponent has posted. */
  beat?: DiceInput;
  /** Without `beat`, the strategy that answers. The default is `expectimax`. */
  against?: string;
}

interface Settings {
  turns: number;
  holes: number[];
  /** A score or the number of a hand. Without it, the last entrant answers. */
  beat: number | null;
}

/** Counts stay exact to 2⁵³, and so does the sum of this many scores of a built-in game. */
const MAX_TURNS = 1e14;
const DEFAULT_STRATEGIES = ["greedy", "hole-targeting", "expectimax"];
/** Turns in a chunk. The dice of a seed depend on them. */
const CHUNK = { table: 2 ** 22, oneByOne: 2 ** 14, program: 2 ** 8 };
/** Long enough to dwarf the half millisecond between pieces of work, and short enough for workers to finish together. */
const JOIN_SECONDS = 0.05;

function readBeat(game: Game, { beat, against, onNote }: SimulateOptions): number | null {
  if (beat === undefined) return null;
  if (against === undefined) return readPost(game, beat, onNote);
  throw new InputError(
    words`Give ${option("beat")} or ${option("against")}, not both: a posted score needs no opponent.`,
  );
}

export const simulation: RunKind<SimulateOptions, Settings, TurnReports> = {
  command: "simulate",
  optionNames: ["strategies", "redis", "turns", "holes", "hole", "beat", "against"],
  singleHole: true,

  read(game, options) {
    checkSeats(game, 2);
    const turns = parseCount(option("turns"), options.turns ?? 1e6, 1, MAX_TURNS);
    const chosen = unique(listed(eitherOf(options, "holes", "hole") ?? []).map((hole) => game.holeIndex(hole)));
    const holes = chosen.length > 0 ? chosen : range(game.turnsPerSeat);
    const beat = readBeat(game, options);
    const args = options.strategies?.length ? options.strategies : DEFAULT_STRATEGIES;
    const against = beat === null ? (options.against ?? "expectimax") : undefined;
    const hole = chosen.map((index) => game.holeIds[index]);
    return {
      settings: { turns, holes, beat },
      strategies: against === undefined ? args : [...args, against],
      args,
      flags: { hole, beat: beat === null ? undefined : formatPost(game, beat), against, turns },
    };
  },

  reportNames: turnReportNames,

  async start({ settings: { turns, holes, beat } }, state, { lineup, exactTurns }) {
    const game = gameOf(lineup.game);
    const against = lineup.entrants.length - 1;
    const cells = range(beat === null ? against : against + 1).flatMap((entrant) =>
      holes.map((hole): TurnCell => (beat === null ? { entrant, hole, against } : { entrant, hole, beat })),
    );
    const exact = await Promise.all(cells.map(exactTurns));
    const sizes = cells.map((cell, i) => {
      const program = entrantsIn({ cell }).some((e) => lineup.entrants[e].kind === "exec");
      return exact[i].winRate !== null ? CHUNK.table : program ? CHUNK.program : CHUNK.oneByOne;
    });
    const ends: number[] = [];
    for (const size of sizes) ends.push((ends.at(-1) ?? 0) + Math.ceil(turns / size));
    const locate = (chunk: number): { cell: number; index: number } => {
      const cell = ends.findIndex((end) => end > chunk);
      return cell < 0 ? { cell: cells.length, index: 0 } : { cell, index: chunk - (ends[cell - 1] ?? 0) };
    };
    const total = turns * cells.length;
    const plan: Plan = {
      chunks: ends[ends.length - 1],
      joinSeconds: JOIN_SECONDS,
      at(chunk) {
        const { cell, index } = locate(chunk);
        return {
          cell,
          chunk: { kind: "turns", cell: cells[cell], index, turns: Math.min(sizes[cell], turns - index * sizes[cell]) },
        };
      },
      progress(chunks) {
        const { cell, index } = locate(chunks);
        return { unit: "turns", done: cell * turns + index * (sizes[cell] ?? 0), total };
      },
    };
    return {
      plan,
      finish() {
        const reports = turnReports(
          cells.map((cell, i) => ({
            strategy: lineup.names[cell.entrant],
            contest: contestOf(game, cell.hole),
            tally: state.tallies[i] as TurnTally,
            exact: exact[i],
          })),
        );
        const facing =
          beat === null
            ? `going first against ${lineup.entrants[against].text}`
            : `answering ${formatPost(game, beat)}`;
        const where = holes.length === 1 && reports.holes ? ` of ${reports.holes[0].hole}` : "";
        const summary = `${game.id}: how often each strategy wins, ${facing}, in ${counted(turns, "turn")}${where}`;
        return {
          reports,
          summary,
          rates: { turnsPerSecond: Math.round((total * (beat === null ? 2 : 1)) / state.seconds) },
          page: (pages, run) =>
            pages.simulationPage({ title: game.name, summary: turnSentence(reports, facing), run }, reports, facing),
        };
      },
    };
  },
};
