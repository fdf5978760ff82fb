// Everything that takes thought runs here, so that the page never freezes.

import { expose } from "comlink";
import type { PreparedPlayer } from "../arena/own-game.js";
import { preparePlayer } from "../arena/own-game.js";
import { builtIn } from "../built-ins.js";
import type { JudgedOption } from "../coach/advice.js";
import { optionsFor } from "../coach/advice.js";
import type { Review } from "../coach/review.js";
import { Reviewer } from "../coach/review.js";
import { Trail } from "../coach/trail.js";
import { warningFor } from "../coach/tutor.js";
import { localPreparation } from "../contract/preparation.js";
import { pack } from "../dice/packed.js";
import { equitiesIn, Judge } from "../equity/judge.js";
import { decisionStream } from "../games/chance.js";
import type { Game, GameSpec } from "../games/game.js";
import { gameOf, perGame } from "../games/game.js";
import { readRecord } from "../games/read-record.js";
import type { GameState } from "../games/state.js";
import { startGame } from "../games/state.js";
import type { Choice, PlayedTurn } from "../games/turn.js";
import { InputError, worded } from "../input/errors.js";
import type { Progress, Watching } from "../input/watching.js";
import type { Odds } from "../odds/odds.js";
import { odds } from "../odds/odds.js";
import type { OddsOptions } from "../odds/request.js";

/** A round as it stands: its turns, the last of which may be under way. */
export interface Moment {
  game: GameSpec;
  players: number;
  turns: readonly PlayedTurn[];
}

export interface Assessment {
  /** Every seat's equity before each turn, then now. */
  trail: number[][];
  options: JudgedOption[];
  exact: boolean;
}

const watching: Watching = {};
const judgeOf = perGame((game: Game) => Judge.prepare(localPreparation(game, watching)));
const trailOf = perGame((_: Game) => new Trail());
const botsOf = perGame((_: Game) => new Map<string, Promise<PreparedPlayer>>());

/** The state before each turn of a moment, and the state now. */
function replay({ game, players, turns }: Moment): { starts: GameState[]; now: GameState } {
  let now = startGame(gameOf(game), { players });
  const starts = turns.map(({ actions }) => {
    const start = now;
    for (const action of actions) now = now.apply(action);
    return start;
  });
  return { starts, now };
}

const SERVICES = {
  watch(onProgress: (progress: Progress) => void, onNote: (note: string) => void): void {
    Object.assign(watching, { onProgress, onNote });
  },

  async decide(moment: Moment, strategy: string, seed: string): Promise<Choice> {
    const { now } = replay(moment);
    const bots = botsOf(now.game);
    const bot = bots.get(strategy) ?? preparePlayer(builtIn(strategy), localPreparation(now.game, watching));
    bots.set(strategy, bot);
    const stream = decisionStream(seed);
    const decision = (await bot).decide(now, () => stream.fraction());
    return "keep" in decision ? { keep: pack(decision.keep) } : { hole: now.game.holeIndex(decision.hole) };
  },

  async assess(moment: Moment): Promise<Assessment> {
    const { starts, now } = replay(moment);
    const judge = await judgeOf(now.game);
    const trail = starts
      .filter(({ phase }) => phase !== "over")
      .map((start) => trailOf(now.game).equitiesAt(start, judge));
    if (now.results) return { trail: [...trail, now.results], options: [], exact: true };
    const judgement = judge.judge(now.board);
    if (now.choosing) trail.push(equitiesIn(now, judgement));
    return { trail, options: optionsFor(now, judgement), exact: judgement.exact };
  },

  async warn(moment: Moment, choice: Choice): Promise<string | undefined> {
    const { now } = replay(moment);
    return warningFor(now, (await judgeOf(now.game)).judge(now.board), choice);
  },

  async review(record: string): Promise<Review> {
    const reviewer = new Reviewer();
    for await (const game of readRecord(record, () => {})) reviewer.add(game, await judgeOf(game.game));
    return reviewer.review();
  },

  /** `labels` are the page's words for the options, in case one is refused. */
  odds(spec: GameSpec, options: Omit<OddsOptions, "game">, labels: Record<string, string>): Odds<number | null> {
    try {
      return odds({ ...options, game: gameOf(spec) });
    } catch (error) {
      throw error instanceof InputError
        ? new Error(worded(error.wording, ({ option }) => labels[option] ?? option))
        : error;
    }
  },
};

export type Services = typeof SERVICES;

expose(SERVICES);
