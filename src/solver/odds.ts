import { keepsOf } from "../dice/keeps.js";
import { type Packed, sizeOf } from "../dice/packed.js";
import { type DiceInput, formatPacked, parseKeep, parseRoll } from "../dice/text.js";
import { type Game, getGame, withRules } from "../games/game.js";
import { MAX_ROLLS, type RuleInput } from "../games/house-rules.js";
import { MAX_PLAYERS, type PokerDice } from "../games/poker/poker-dice.js";
import { MAX_POINTS } from "../games/scorecard/definition.js";
import type { Scorecard } from "../games/scorecard/scorecard.js";
import { InputError, option, words } from "../input/errors.js";
import { checkOptionNames, listed } from "../input/names.js";
import { parseCount, range, sum } from "../input/numbers.js";
import { type ExactPlay, solveExactly, type TurnStart } from "./fractions.js";
import { seatShares } from "./pot.js";
import { finalChances } from "./turn.js";

export interface OddsOptions {
  /** A game, or the id of a built-in one. The default is Golf Poker. */
  game?: Game | string;
  /** House rules, laid over those that the game has. */
  rules?: RuleInput;
  /** One or more holes or, in poker dice, ranks. The default is all. */
  hole?: string | number | readonly (string | number)[];
  /** The dice on the table. */
  dice?: DiceInput;
  /** The dice set aside, in place of the best choice. */
  keep?: DiceInput;
  /** Throws still to come: by default the whole turn, or one fewer when dice are given. */
  rolls?: number | string;
  /** A score, or a poker hand, to get strictly above. */
  beat?: DiceInput;
  /** A score, or a poker rank, to reach. */
  atLeast?: number | string;
  /** In poker dice, also each seat's share at a table of this many. */
  players?: number | string;
  /** Told how a hand that was given in part is completed. */
  onNote?: (note: string) => void;
}

export type OddsRow = {
  target: string;
  chance: number;
  numerator: string;
  denominator: string;
  /** The keep that gives `chance`, where there is one to choose. */
  keep: string | null;
  meanScore: number | null;
  /** The keep that gives `meanScore`. */
  meanKeep: string | null;
};

export type Odds = {
  odds: OddsRow[];
  distribution?: { score: number; chance: number; atLeast: number }[];
  seats?: { seat: number; share: number }[];
};

const OPTION_NAMES = ["game", "rules", "hole", "dice", "keep", "rolls", "beat", "atLeast", "players", "onNote"];

function readStart(game: Game, options: OddsOptions): TurnStart {
  const roll = options.dice === undefined ? undefined : parseRoll(options.dice, game);
  const keep = options.keep === undefined ? undefined : parseKeep(options.keep, game, roll);
  const thrown = roll !== undefined || keep !== undefined;
  const usual = game.rules.rolls - (thrown ? 1 : 0);
  const throws = parseCount(option("rolls"), options.rolls ?? usual, thrown ? 0 : 1, MAX_ROLLS);
  if (throws === 0 && keep !== undefined && sizeOf(keep) < game.dice) {
    throw new InputError(
      words`With no throws to come, no die can be thrown again. Raise ${option("rolls")} or leave out ${option("keep")}.`,
    );
  }
  return { roll, keep, throws };
}

function toNumber({ numerator, denominator }: ExactPlay): number {
  return Number(numerator) / Number(denominator);
}

/** No keep is advised where none can bring anything. */
function keepOf(game: Game, start: TurnStart, play: ExactPlay): string | null {
  const advised = start.roll !== undefined && play.numerator !== 0n;
  return start.throws > 0 && (advised || start.keep !== undefined) ? formatPacked(play.keep, game) : null;
}

function oddsRow(game: Game, start: TurnStart, target: string, made: (roll: Packed) => boolean): OddsRow {
  const play = solveExactly(game.dice, start, (roll) => (made(roll) ? 1 : 0));

  return {
    target,
    chance: toNumber(play),
    numerator: String(play.numerator),
    denominator: String(play.denominator),
    keep: keepOf(game, start, play),
    meanScore: null,
    meanKeep: null,
  };
}

function distributionOf(card: Scorecard, hole: number, start: TurnStart, play: ExactPlay): Odds["distribution"] {
  const { rolls } = keepsOf(card.dice);
  const chances = finalChances(card.dice, start.throws, play.bestKeep, play.keep);
  const chanceOf = (test: (score: number) => boolean): number =>
    Math.min(1, sum(chances.filter((_, roll) => test(card.scoreAt(hole, rolls[roll])))));
  return card
    .possibleScores(hole)
    .map((score) => ({ score, chance: chanceOf((s) => s === score), atLeast: chanceOf((s) => s >= score) }))
    .filter((row) => row.chance > 0);
}

function scorecardOdds(card: Scorecard, start: TurnStart, options: OddsOptions): Odds {
  if (options.players !== undefined)
    throw new InputError(words`${option("players")} is for poker dice. Add ${option("game", "poker-dice")}.`);
  const least =
    options.beat === undefined
      ? parseCount(option("atLeast"), options.atLeast ?? 1, 0, MAX_POINTS)
      : parseCount(option("beat"), options.beat, 0, MAX_POINTS) + 1;
  const holes =
    options.hole === undefined
      ? range(card.holes.length)
      : [...new Set(listed(options.hole).map((name) => card.holeIndex(name)))];
  const forPoints = holes.map((hole) => solveExactly(card.dice, start, (roll) => card.scoreAt(hole, roll)));
  const odds = holes.map((hole, i) => ({
    ...oddsRow(card, start, card.holes[hole], (roll) => card.scoreAt(hole, roll) >= least),
    meanScore: toNumber(forPoints[i]),
    meanKeep: keepOf(card, start, forPoints[i]),
  }));
  return holes.length > 1 ? { odds } : { odds, distribution: distributionOf(card, holes[0], start, forPoints[0]) };
}

function pokerRows(game: PokerDice, start: TurnStart, { hole, beat, atLeast, onNote }: OddsOptions): OddsRow[] {
  if (hole !== undefined && (beat ?? atLeast) !== undefined) {
    throw new InputError(
      words`In poker dice give only one of ${option("hole")}, ${option("beat")} and ${option("atLeast")}.`,
    );
  }
  if (beat !== undefined) {
    const { counts, level } = game.completeHand(beat, onNote);
    return [oddsRow(game, start, `beat ${formatPacked(counts, game)}`, (roll) => game.handAt(roll).level > level)];
  }
  if (atLeast !== undefined) {
    const enough = game.ranks.slice(game.ranks.indexOf(game.rankId(atLeast)));
    return [oddsRow(game, start, `at least ${enough[0]}`, (roll) => enough.includes(game.handAt(roll).rank))];
  }
  const ranks = hole === undefined ? game.ranks.toReversed() : listed(hole).map((name) => game.rankId(name));
  return ranks.map((rank) => oddsRow(game, start, rank, (roll) => game.handAt(roll).rank === rank));
}

/** The exact chance of making each hole or hand when playing for it alone, as `caddie odds` reports it. */
export function odds(options: OddsOptions = {}): Odds {
  checkOptionNames(options, OPTION_NAMES);
  const game =
    typeof options.game === "object"
      ? withRules(options.game, options.rules)
      : getGame(options.game ?? "golf", options.rules);
  if (options.beat !== undefined && options.atLeast !== undefined) {
    throw new InputError(words`Give ${option("beat")} or ${option("atLeast")}, not both.`);
  }
  const start = readStart(game, options);
  if (game.kind === "scorecard") return scorecardOdds(game, start, options);
  const rows = pokerRows(game, start, options);
  if (options.players === undefined) return { odds: rows };
  const shares = seatShares(game, parseCount(option("players"), options.players, 2, MAX_PLAYERS));
  return { odds: rows, seats: shares.map((share, seat) => ({ seat: seat + 1, share })) };
}
