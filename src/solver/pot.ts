import { NO_DICE, type Packed } from "../dice/packed.js";
import { perGame } from "../games/game.js";
import { MAX_ROLLS } from "../games/house-rules.js";
import type { PokerBoard } from "../games/poker/board.js";
import { type Hand, MAX_PLAYERS, type PokerDice } from "../games/poker/poker-dice.js";
import type { PokerPosition } from "../games/poker/position.js";
import { parseCount } from "../text/numbers.js";
import { finalChances, type SolvedTurn, solveTurn } from "./turn.js";

/** How a round goes on from some point when everyone still to play does so for their own best share. */
interface Outlook {
  /** The share of each player who holds the best hand so far. */
  holder: number;
  /** The shares of those still to play, in seat order. */
  waiting: number[];
}

/** A round as far as its outcome goes: `holders` players have each made a hand of level `best`, which is −1 at first. */
export interface Round {
  toPlay: number;
  best: number;
  holders: number;
  throwsAllowed: number;
}

const outlooks = perGame((_: PokerDice) => new Map<number, Outlook>());
const leadingTurns = perGame((_: PokerDice): SolvedTurn[] => []);

export function roundOf({ players, seat, best, holders, throwsAllowed }: PokerBoard): Round {
  return { toPlay: players - seat, best, holders, throwsAllowed };
}

function leads(game: PokerDice, { best }: Round): boolean {
  return best < 0 && game.leaderSetsThrows;
}

export function outlook(game: PokerDice, round: Round): Outlook {
  const { toPlay, best, holders, throwsAllowed } = round;
  const key = (((best + 1) * (MAX_PLAYERS + 1) + holders) * (MAX_PLAYERS + 1) + toPlay) * MAX_ROLLS + throwsAllowed;
  const known = outlooks(game);
  let found = known.get(key);
  if (!found) {
    found =
      toPlay === 0 ? { holder: 1 / holders, waiting: [] } : playOn(game, { toPlay, best, holders, throwsAllowed });
    known.set(key, found);
  }
  return found;
}

/** The outlook once the next player has made a hand of this level, with `unused` throws not taken. */
function outlookAfter(game: PokerDice, round: Round, level: number, unused: number): Outlook {
  const { toPlay, best, holders, throwsAllowed } = round;
  return outlook(game, {
    toPlay: toPlay - 1,
    best: Math.max(best, level),
    holders: level > best ? 1 : level === best ? holders + 1 : holders,
    throwsAllowed: leads(game, round) ? throwsAllowed - unused : throwsAllowed,
  });
}

/** The next player's turn, played for their own share. */
export function turnIn(game: PokerDice, round: Round): SolvedTurn {
  const shareOf = (roll: Packed, unused: number): number => {
    const { level } = game.handAt(roll);
    return level < round.best ? 0 : outlookAfter(game, round, level, unused).holder;
  };
  if (!leads(game, round)) return solveTurn(game.dice, round.throwsAllowed, shareOf);
  const known = leadingTurns(game);
  known[round.toPlay] ??= solveTurn(game.dice, round.throwsAllowed, shareOf, true);
  return known[round.toPlay];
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
  const chances = finalChances(game.dice, throws, turn.bestKeep, kept, leads(game, round));
  for (let ending = 0; ending < chances.length; ending++) {
    if (chances[ending] === 0) continue;
    const { level } = hands[ending % hands.length];
    each(chances[ending], level, outlookAfter(game, round, level, Math.floor(ending / hands.length)));
  }
}

function playOn(game: PokerDice, round: Round): Outlook {
  const turn = turnIn(game, round);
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
export function potShare(position: PokerPosition, hand: Hand, throws?: number): number {
  const { table, players, seat, bestLevel: best, holders, throwsAllowed = table.rules.rolls } = position;
  if (hand.level < best) return 0;
  const round = { toPlay: players - seat + 1, best, holders, throwsAllowed };
  const used = leads(table, round) ? parseCount("The throws used", throws ?? throwsAllowed, 1, throwsAllowed) : 0;
  return outlookAfter(table, round, hand.level, throwsAllowed - used).holder;
}

/** Each seat's share of the pot when all play their best. */
export function seatShares(game: PokerDice, players: number): number[] {
  return outlook(game, { toPlay: players, best: -1, holders: 0, throwsAllowed: game.rules.rolls }).waiting;
}
