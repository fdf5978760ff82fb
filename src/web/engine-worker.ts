// Everything that takes thought runs here, so that the page never freezes.
import type { PlayedTurn } from "../arena/record.js";
import { builtIn } from "../built-ins.js";
import { type Option, optionsFor } from "../coach/advice.js";
import { Judge } from "../coach/judge.js";
import { readRecord } from "../coach/read-record.js";
import { type Review, Reviewer } from "../coach/review.js";
import { type Move, warningFor } from "../coach/tutor.js";
import { decide, type Player, playerOf } from "../contract/player.js";
import type { Preparation } from "../contract/strategy.js";
import { Generator, seedKey } from "../dice/generator.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { drawFrom } from "../games/chance.js";
import { type Game, type GameSpec, gameOf, type Match, newMatch, perGame } from "../games/game.js";
import type { Decision } from "../games/position-data.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { InputError, messageOf } from "../input/errors.js";
import { sum } from "../input/numbers.js";
import { type Odds, type OddsOptions, odds } from "../solver/odds.js";
import { SolvedCard } from "../solver/solved-card.js";
import { CardTable, checkSolvable, layersOf, stateCount } from "../solver/whole-card.js";

/** A round as it stands: its finished turns and, if a choice is due, the dice. */
export interface Moment {
  game: GameSpec;
  players: number;
  turns: PlayedTurn[];
  roll?: Packed;
  rollsLeft: number;
}

export interface Assessment {
  /** Every seat's equity before each turn, then now. */
  trail: number[][];
  options: Option[];
  exact: boolean;
}

export type FromEngine = { id: number; value?: unknown; error?: string } | { solving: number } | { note: string };

const MASKS_PER_REPORT = 256;

function post(message: FromEngine): void {
  postMessage(message);
}

const solved = perGame((card: Scorecard): SolvedCard => {
  checkSolvable(card);
  const table = new CardTable(card, new Float64Array(stateCount(card)));
  const layers = layersOf(card);
  const total = sum(layers.map((layer) => layer.length));
  let done = 0;
  for (const layer of layers) {
    for (let first = 0; first < layer.length; first += MASKS_PER_REPORT) {
      post({ solving: (done + first) / total });
      table.solve(layer.subarray(first, first + MASKS_PER_REPORT));
    }
    done += layer.length;
  }
  post({ solving: 1 });
  return new SolvedCard(table);
});

function preparation(game: Game): Preparation {
  return {
    game,
    singleHole: false,
    solve: async () => solved(game as Scorecard),
    readFile: () => Promise.reject(new InputError("The page cannot read files.")),
    note: (note) => post({ note }),
  };
}

const judgeOf = perGame((game: Game) => Judge.prepare(preparation(game)));
const botsOf = perGame((_: Game) => new Map<string, Player>());

async function bot(game: Game, name: string): Promise<Player> {
  let player = botsOf(game).get(name);
  if (!player) {
    const exported = builtIn(name);
    const strategy = typeof exported === "function" ? exported({}) : exported;
    await strategy.prepare?.(preparation(game));
    player = playerOf(strategy, game, 0);
    botsOf(game).set(name, player);
  }
  return player;
}

function replay(
  { game, players, turns, roll = NO_DICE, rollsLeft }: Moment,
  beforeTurn?: (match: Match) => void,
): Decision {
  const match = newMatch(gameOf(game), players);
  for (const { throws, written } of turns) {
    beforeTurn?.(match);
    match.endTurn(throws[throws.length - 1], written?.hole ?? 0);
  }
  return { match, roll, rollsLeft };
}

const SERVICES = {
  async decide({ moment, strategy, seed }: { moment: Moment; strategy: string; seed: string }): Promise<number> {
    const { match, roll, rollsLeft } = replay(moment);
    const player = await bot(match.game, strategy);
    drawFrom(new Generator(seedKey(seed, "decision")));
    return decide(player, match, roll, rollsLeft);
  },

  async assess(moment: Moment): Promise<Assessment> {
    const judge = await judgeOf(gameOf(moment.game));
    const trail: number[][] = [];
    const mark = (match: Match): void => {
      const { everySeat, turn } = judge.judge(match);
      trail.push(everySeat(turn.mean, NO_DICE, match.game.rules.rolls));
    };
    const decision = replay(moment, mark);
    const { match, roll, rollsLeft } = decision;
    if (match.over) return { trail: [...trail, match.results()], options: [], exact: true };
    mark(match);
    const judgement = judge.judge(match);
    const options = moment.roll === undefined ? [] : optionsFor(decision, judgement);
    if (options.length > 0)
      trail.push(
        judgement.everySeat(options[0].equity, rollsLeft > 0 ? (options[0].choice as Packed) : roll, rollsLeft),
      );
    return { trail, options, exact: judgement.exact };
  },

  async warn({ moment, move }: { moment: Moment; move: Move }): Promise<string | undefined> {
    const decision = replay(moment);
    return warningFor(decision, (await judgeOf(decision.match.game)).judge(decision.match), move);
  },

  async review(record: string): Promise<Review> {
    const reviewer = new Reviewer();
    for await (const game of readRecord(record, () => {})) reviewer.add(game, await judgeOf(game.game));
    return reviewer.review();
  },

  async odds({ spec, ...options }: Omit<OddsOptions, "game"> & { spec: GameSpec }): Promise<Odds> {
    return odds({ ...options, game: gameOf(spec) });
  },
};

export type Services = typeof SERVICES;

addEventListener(
  "message",
  ({ data: { id, name, input } }: MessageEvent<{ id: number; name: keyof Services; input: never }>) => {
    SERVICES[name](input).then(
      (value) => post({ id, value }),
      (error) => post({ id, error: messageOf(error) }),
    );
  },
);
