// Everything that takes thought runs here, so that the page never freezes.

import { expose } from "comlink";
import champion from "../../../strategies/champion.js";
import expectimax from "../../../strategies/expectimax.js";
import { type PreparedPlayer, preparePlayer } from "../../arena/own-game.js";
import { InputError, worded } from "../../base/errors.js";
import type { Progress, ProgressOptions } from "../../base/progress.js";
import { builtIn } from "../../built-ins.js";
import { type Hint, hintsFor } from "../../coach/hints.js";
import { type DecisionRow, type Review, Reviewer } from "../../coach/review.js";
import { playRollouts, type RolloutBatch } from "../../coach/rollout.js";
import { Trail } from "../../coach/trail.js";
import { warningFor } from "../../coach/tutor.js";
import { SHOWN } from "../../coach/words.js";
import { localPreparation } from "../../contract/preparation.js";
import { pack } from "../../dice/packed.js";
import { equitiesIn, Judge, type Judgement, judgeEndings } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { decisionStream } from "../../games/chance.js";
import { type Game, type GameSpec, gameOf, perGame, specOf } from "../../games/game.js";
import type { Position } from "../../games/position.js";
import { stateAt } from "../../games/position-data.js";
import { gamesIn, type RecordedGame } from "../../games/read-record.js";
import { ScorecardPosition } from "../../games/scorecard/position.js";
import { type GameState, startGame } from "../../games/state.js";
import type { Choice, PlayedTurn } from "../../games/turn.js";
import { type Odds, odds } from "../../odds/odds.js";
import type { OddsOptions } from "../../odds/request.js";
import type { Folds } from "../../stats/adjustment.js";

/** A round as it stands: its turns, the last of which may be under way. */
export interface RoundSoFar {
  game: GameSpec;
  players: number;
  turns: readonly PlayedTurn[];
}

/** A position, judged. */
export interface PositionAdvice {
  /** The mover's, at best play. */
  equity: number;
  exact: boolean;
  hints: Hint[];
  /** Whether no play can change the result. The hints then play for holes or points, and their figures mean nothing. */
  decided: boolean;
}

export interface Assessment extends PositionAdvice {
  /** Every seat's equity before each turn, then now. */
  trail: number[][];
}

/** One step of a game that is replayed: a throw and its choice or, with no `row`, where the record stops. */
export type Frame = { game: number; position: Position; equities: number[]; row?: DecisionRow };

export interface Replay {
  spec: GameSpec;
  /** For each game, the names in seat order. */
  names: string[][];
  frames: Frame[];
  accounts: Review["players"];
}

/** How many positions an exact search may solve in Analysis. It is a fraction of a second's work. */
const ANALYSIS_SEARCH = 30_000;

const progress: ProgressOptions = {};
let own: { game: Game; weights: Uint8Array } | undefined;
let opened: RecordedGame[] = [];
const weightsFor = (game: Game): Uint8Array | undefined => (own?.game === game ? own.weights : undefined);
const judgeOf = perGame((game: Game) => Judge.prepare(localPreparation(game, progress), weightsFor(game)));
const meterOf = perGame(async (game: Game) => new LuckMeter(game, await judgeOf(game)));
const trailOf = perGame((_: Game) => new Trail());
const botsOf = perGame((_: Game) => new Map<string, Promise<PreparedPlayer>>());

/** The state before each turn of a round, and the state now. */
function replay({ game, players, turns }: RoundSoFar): { starts: GameState[]; now: GameState } {
  let now = startGame(gameOf(game), { players });
  const starts = turns.map(({ actions }) => {
    const start = now;
    for (const action of actions) now = now.apply(action);
    return start;
  });
  return { starts, now };
}

function adviceOn(state: GameState, judgement: Judgement): PositionAdvice {
  const { board, players, choosing } = state;
  const equity = equitiesIn(state, judgement)[board.seat];
  const hints = hintsFor(state, judgement, SHOWN);
  const decided =
    choosing &&
    players > 1 &&
    judgement.exact &&
    equity * (1 - equity) < 1e-12 &&
    hints.every(({ cost }) => cost === 0);
  if (!decided || board.kind === "poker") return { equity, exact: judgement.exact, hints, decided };
  const worth = new Float64Array(board.game.endingCount);
  expectimax.scorecard.value.bulk(new ScorecardPosition(board, board.mover.open), worth);
  return { equity, exact: true, hints: hintsFor(state, judgeEndings(board, worth, true), SHOWN), decided };
}

const SERVICES = {
  /** Checks a file from `caddie train`, and has the champion judge this game by it. */
  async useWeights(spec: GameSpec, weights: Uint8Array): Promise<void> {
    own = { game: gameOf(spec), weights };
    await judgeOf(own.game);
  },
  watch(onProgress: (progress: Progress) => void, onNote: (note: string) => void): void {
    Object.assign(progress, { onProgress, onNote });
  },

  async decide(round: RoundSoFar, strategy: string, seed: string): Promise<Choice> {
    const { now } = replay(round);
    const bots = botsOf(now.game);
    const made = strategy === "champion" ? champion({ weights: weightsFor(now.game) }) : builtIn(strategy);
    const bot = bots.get(strategy) ?? preparePlayer(made, localPreparation(now.game, progress));
    bots.set(strategy, bot);
    const stream = decisionStream(seed);
    const decision = (await bot).decide(now, () => stream.fraction());
    return "keep" in decision ? { keep: pack(decision.keep) } : { hole: now.game.holeIndex(decision.hole) };
  },

  async assess(round: RoundSoFar): Promise<Assessment> {
    const { starts, now } = replay(round);
    const judge = await judgeOf(now.game);
    const trail = starts
      .filter(({ phase }) => phase !== "over")
      .map((start) => trailOf(now.game).equitiesAt(start, judge));
    if (now.results) return { trail: [...trail, now.results], equity: 0, hints: [], exact: true, decided: true };
    const judgement = judge.judge(now.board);
    if (now.choosing) trail.push(equitiesIn(now, judgement));
    return { trail, ...adviceOn(now, judgement) };
  },

  async analyse(spec: GameSpec, position: Position): Promise<PositionAdvice> {
    const state = stateAt(position, gameOf(spec));
    return adviceOn(state, (await judgeOf(state.game)).judge(state.board, ANALYSIS_SEARCH));
  },

  async rollOut(spec: GameSpec, position: Position, batch: RolloutBatch): Promise<Folds[]> {
    const state = stateAt(position, gameOf(spec));
    return playRollouts(state, await meterOf(state.game), batch);
  },

  async warn(round: RoundSoFar, choice: Choice): Promise<string | undefined> {
    const { now } = replay(round);
    return warningFor(now, (await judgeOf(now.game)).judge(now.board), choice, SHOWN);
  },

  /** Reads a record, and keeps its games for `review`. `cutAt` is the line where it breaks off, if it does. */
  async open(record: string): Promise<{ titles: string[]; isSession: boolean; cutAt?: number }> {
    let cutAt: number | undefined;
    opened = await gamesIn(record, (line) => (cutAt = line));
    const titles = opened.map(({ players }, index) => `${index + 1}: ${players.join(" v ")}`);
    return { titles, isSession: opened[0].session !== undefined, cutAt };
  },

  /** Goes through a whole record, or the game with this index in the one that was opened. */
  async review(source: string | number): Promise<Replay> {
    const games = typeof source === "string" ? await gamesIn(source) : [opened[source]];
    const reviewer = new Reviewer();
    const frames: Frame[] = [];
    for (const [game, recorded] of games.entries()) {
      const judge = await judgeOf(recorded.game);
      const last = reviewer.add(recorded, judge, SHOWN, (row, state, equities) =>
        frames.push({ game, position: state.toPosition(), equities, row }),
      );
      if (!last.choosing)
        frames.push({
          game,
          position: last.toPosition(),
          equities: last.results ?? equitiesIn(last, judge.judge(last.board)),
        });
    }
    const names = games.map(({ players }) => players);
    return { spec: specOf(games[0].game), names, frames, accounts: reviewer.review().players };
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
