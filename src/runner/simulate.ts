import type { TurnCell, TurnTally } from "../arena/turns.js";
import { type DiceInput, formatPacked } from "../dice/text.js";
import { type CardId, type Game, gameOf } from "../games/game.js";
import { MAX_POINTS } from "../games/scorecard/definition.js";
import { InputError } from "../input/errors.js";
import { listed } from "../input/names.js";
import { parseCount, range } from "../input/numbers.js";
import { type Result, unique } from "../report/rows.js";
import { type TurnReports, turnReports } from "../report/turn-reports.js";
import { execute, type RunKind, type RunOptions } from "./run.js";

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
/** Turns in a chunk, so that each takes some tens of milliseconds. */
const CHUNK = { table: 2 ** 22, oneByOne: 2 ** 14, program: 2 ** 8 };

function readBeat(game: Game, { beat, against, onNote }: SimulateOptions): { post: number | null; text?: string } {
  if (beat === undefined) return { post: null };
  if (against !== undefined)
    throw new InputError("Give --beat or --against, not both: a posted score needs no opponent.");
  if (game.kind === "scorecard") {
    const post = parseCount("--beat", beat, 0, MAX_POINTS);
    return { post, text: String(post) };
  }
  const hand = game.completeHand(beat, onNote);
  return { post: game.hands.indexOf(hand), text: formatPacked(hand.counts, game) };
}

const simulation: RunKind<SimulateOptions, Settings, TurnReports> = {
  command: "simulate",
  optionNames: ["turns", "holes", "hole", "beat", "against"],
  singleHole: true,

  read(game, options) {
    const turns = parseCount("--turns", options.turns ?? 1e6, 1, MAX_TURNS);
    const named = listed(options.holes ?? options.hole ?? []);
    if (game.kind === "poker" && named.length > 0) throw new InputError("Poker dice has no holes. Leave out --hole.");
    const chosen = game.kind === "poker" ? [] : unique(named.map((hole) => game.holeIndex(hole)));
    const holes = chosen.length > 0 ? chosen : range(game.kind === "poker" ? 1 : game.holes.length);
    const { post, text } = readBeat(game, options);
    const words = options.strategies?.length ? options.strategies : DEFAULT_STRATEGIES;
    const against = post === null ? (options.against ?? "expectimax") : undefined;
    const hole = game.kind === "poker" ? [] : chosen.map((index) => game.holes[index]);
    return {
      settings: { turns, holes, beat: post },
      strategies: against === undefined ? words : [...words, against],
      words,
      flags: { hole, beat: text, against, turns },
    };
  },

  reportNames: (game) => (game.kind === "poker" ? ["hands", "rounds"] : ["holes", "scores"]),

  async plan(pool, field, { settings: { turns, holes, beat } }) {
    const game = gameOf(field.game);
    const against = field.entrants.length - 1;
    const cells = range(beat === null ? against : against + 1).flatMap((entrant) =>
      holes.map((hole): TurnCell => (beat === null ? { entrant, hole, against } : { entrant, hole, beat })),
    );
    const exact = await Promise.all(cells.map((cell) => pool.run("exactTurns", { field, cell })));
    const sizes = cells.map((cell, i) => {
      const program = [cell.entrant, ...(beat === null ? [against] : [])].some(
        (e) => field.entrants[e].kind === "exec",
      );
      return exact[i].winRate !== null ? CHUNK.table : program ? CHUNK.program : CHUNK.oneByOne;
    });
    const ends: number[] = [];
    for (const size of sizes) ends.push((ends.at(-1) ?? 0) + Math.ceil(turns / size));
    const locate = (chunk: number): { cell: number; index: number } => {
      const cell = ends.findIndex((end) => end > chunk);
      return cell < 0 ? { cell: cells.length, index: 0 } : { cell, index: chunk - (ends[cell - 1] ?? 0) };
    };
    const total = turns * cells.length;
    return {
      chunks: ends[ends.length - 1],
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
      reports: (tallies) =>
        turnReports(
          game,
          cells.map((cell, i) => ({
            strategy: field.names[cell.entrant],
            cell,
            tally: tallies[i] as TurnTally,
            exact: exact[i],
          })),
        ),
      rate: (_, seconds) => ({ turnsPerSecond: Math.round((total * (beat === null ? 2 : 1)) / seconds) }),
      page: async (run, reports) => (await import("../report/html.js")).simulationPage(game.name, run, reports),
    };
  },
};

type Having<Name extends keyof TurnReports> = Required<Pick<TurnReports, Name>>;

/** Plays single turns, hole by hole, across the pool. Resolves to what `caddie simulate --json` prints. */
export function simulate(
  options?: SimulateOptions & { game?: CardId; resume?: never },
): Promise<Result<Having<"holes" | "scores">>>;
export function simulate(
  options: SimulateOptions & { game: "poker-dice" },
): Promise<Result<Having<"hands" | "rounds">>>;
export function simulate(options?: SimulateOptions): Promise<Result<TurnReports>>;
export function simulate(options: SimulateOptions = {}): Promise<Result<TurnReports>> {
  return execute(simulation, options);
}
