import { perGame } from "../games/game.js";
import { type Hand, MAX_PLAYERS, type PokerDice } from "../games/poker/poker-dice.js";
import type { PokerPosition } from "../games/poker/position.js";
import { finalChances, solveTurn } from "./turn.js";

/** How a round goes on from some point when everyone still to play does so for their own best share. */
interface Outlook {
  /** The share of each player who holds the best hand so far. */
  holder: number;
  /** The shares of those still to play, in seat order. */
  waiting: number[];
}

const outlooks = perGame((_: PokerDice) => new Map<number, Outlook>());

/** The outlook with `toPlay` players to come, after `holders` players have each made a hand of level `best`. */
export function outlook(game: PokerDice, toPlay: number, best: number, holders: number): Outlook {
  const key = ((best + 1) * (MAX_PLAYERS + 1) + holders) * (MAX_PLAYERS + 1) + toPlay;
  const known = outlooks(game);
  let found = known.get(key);
  if (!found) {
    found = toPlay === 0 ? { holder: 1 / holders, waiting: [] } : playOn(game, toPlay, best, holders);
    known.set(key, found);
  }
  return found;
}

/** The outlook once the next player has made a hand of this level. */
export function outlookAfter(game: PokerDice, toPlay: number, best: number, holders: number, level: number): Outlook {
  if (level > best) return outlook(game, toPlay - 1, level, 1);
  return outlook(game, toPlay - 1, best, level === best ? holders + 1 : holders);
}

function playOn(game: PokerDice, toPlay: number, best: number, holders: number): Outlook {
  const after: Outlook[] = [];
  for (let level = 0; level <= game.topLevel; level++) {
    // Every beaten hand leaves the round as it was.
    after.push(level > 0 && level < best ? after[0] : outlookAfter(game, toPlay, best, holders, level));
  }
  const turn = solveTurn(game.dice, game.rules.rolls, (roll) => {
    const { level } = game.handAt(roll);
    return level < best ? 0 : after[level].holder;
  });
  const chances = finalChances(game.dice, game.rules.rolls, turn.bestKeep);
  const waiting = new Array<number>(toPlay).fill(0);
  let holder = 0;
  waiting[0] = turn.mean;
  for (let roll = 0; roll < chances.length; roll++) {
    if (chances[roll] === 0) continue;
    const { level } = game.hands[roll];
    const next = after[level];
    if (level <= best) holder += chances[roll] * next.holder;
    for (let seat = 1; seat < toPlay; seat++) waiting[seat] += chances[roll] * next.waiting[seat - 1];
  }
  return { holder, waiting };
}

/** The share of the pot that standing on `hand` expects, when every later player plays their best. */
export function potShare(position: PokerPosition, hand: Hand): number {
  const { table, players, seat, bestLevel, holders } = position;
  return hand.level < bestLevel ? 0 : outlookAfter(table, players - seat + 1, bestLevel, holders, hand.level).holder;
}

/** Each seat's share of the pot when all play their best. */
export function seatShares(game: PokerDice, players: number): number[] {
  return outlook(game, players, -1, 0).waiting;
}
