import { InputError } from "../base/errors.js";
import { renewDecision } from "../base/heartbeat.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { perGame } from "../games/game.js";
import { MAX_ROLLS } from "../games/house-rules.js";
import { MAX_PLAYERS, shareOf } from "../games/objective.js";
import { PokerBoard, type Round, roundAfter, setsThrows } from "../games/poker/board.js";
import type { Hand, PokerDice } from "../games/poker/poker-dice.js";
import { type AnyPosition, pokerView } from "../games/position-data.js";
import { parseCount } from "../text/numbers.js";
import { finalChances, type SolvedTurn, solveTurn } from "./turn.js";

/** How a round goes on from some point when everyone still to play does so for their own best share. */
interface Outlook {
  /** The share of each player who holds the best hand so far. */
  holder: number;
  /** The shares of those still to play, in seat order. */
  waiting: number[];
}

const KEYS_PER_LEVEL = (MAX_PLAYERS + 1) ** 2 * (MAX_ROLLS + 1);
const outlooks = perGame((game: PokerDice) => new Array<Outlook | undefined>((game.topLevel + 2) * KEYS_PER_LEVEL));

export function outlook(game: PokerDice, round: Round): Outlook {
  const { toPlay, best, holders, throwsAllowed } = round;
  const key = (best + 1) * KEYS_PER_LEVEL + (holders * (MAX_PLAYERS + 1) + toPlay) * MAX_ROLLS + throwsAllowed;
  const known = outlooks(game);
  // It is given a copy, so that V8 need not make the round at all when its outlook is known.
  known[key] ??= solveRound(game, { toPlay, best, holders, throwsAllowed });
  return known[key];
}

/** The share that the next player expects with a hand of this level, made with `unused` throws not taken. */
export function shareAfter(game: PokerDice, round: Round, level: number, unused: number): number {
  return level < round.best ? 0 : outlook(game, roundAfter(game, round, level, unused)).holder;
}

/** Calls `each` for every way that the next player's turn can end, once `kept` is set aside with `throws` to come. */
export function eachEnding(
  game: PokerDice,
  round: Round,
  turn: SolvedTurn,
  [kept, throws]: [Packed, number],
  each: (chance: number, level: number, next: Outlook) => void,
): void {
  const { hands } = game;
  const chances = finalChances(game.dice, throws, turn.bestKeep, kept, setsThrows(game, round));
  for (let ending = 0; ending < chances.length; ending++) {
    if (chances[ending] === 0) continue;
    const { level } = hands[ending % hands.length];
    each(chances[ending], level, outlook(game, roundAfter(game, round, level, Math.floor(ending / hands.length))));
  }
}

function solveRound(game: PokerDice, round: Round): Outlook {
  if (round.toPlay === 0) return { holder: shareOf(0, round.holders - 1), waiting: [] };
  // A large table takes seconds to work out, once. That is not the doing of whichever strategy asks first.
  renewDecision();
  const share = (roll: Packed, unused: number): number => shareAfter(game, round, game.handAt(roll).level, unused);
  const turn = solveTurn(game.dice, round.throwsAllowed, share, setsThrows(game, round));
  const waiting = new Array<number>(round.toPlay).fill(0);
  let holder = 0;
  waiting[0] = turn.mean;
  eachEnding(game, round, turn, [NO_DICE, round.throwsAllowed], (chance, level, next) => {
    if (level <= round.best) holder += chance * next.holder;
    for (let seat = 1; seat < round.toPlay; seat++) waiting[seat] += chance * next.waiting[seat - 1];
  });
  return { holder, waiting };
}

/**
 * The share of the pot that standing on `hand` expects, when every later player plays their best. Under the pub rule,
 * the first seat's share depends on the `throws` that it has used: all, unless they are given.
 */
export function potShare(position: AnyPosition, hand: Hand, throws?: number): number {
  const { table, players, seat, bestLevel: best, holders, throwsAllowed = table.rules.rolls } = pokerView(position);
  if (hand?.level === undefined) throw new InputError('potShare takes a hand second, as from table.hand("KKQQA").');
  if (hand.level < best) return 0;
  const round = { toPlay: players - seat + 1, best, holders, throwsAllowed };
  const used = setsThrows(table, round) ? parseCount("The throws used", throws ?? throwsAllowed, 1, throwsAllowed) : 0;
  return shareAfter(table, round, hand.level, throwsAllowed - used);
}

/** Each seat's share of the pot when all play their best. */
export function seatShares(game: PokerDice, players: number): number[] {
  return outlook(game, new PokerBoard(game, players).round).waiting;
}
