// A decision as a row of whole numbers, and a move as one number. docs/arrays.md describes both.

import { quote } from "../base/errors.js";
import { listOf, memoize, range } from "../base/lists.js";
import { type Keeps, keepsOf, rollNumber } from "../dice/keeps.js";
import { countOf, FACES, join, NO_DICE, type Packed, pack, packAlike, unpack } from "../dice/packed.js";
import type { Board } from "./board.js";
import { type Game, perGame } from "./game.js";
import { PokerBoard } from "./poker/board.js";
import type { PokerDice } from "./poker/poker-dice.js";
import { CardBoard } from "./scorecard/board.js";
import { countHoles } from "./scorecard/hole-masks.js";
import type { Scorecard } from "./scorecard/scorecard.js";
import { EMPTY, Side } from "./scorecard/side.js";
import { GameState } from "./state.js";
import type { Choice } from "./turn.js";

/** A seat's decision: the dice on the table, the throws to come, and those that would go unused if the turn ended now. */
export type DecisionPoint = { board: Board; seat: number; roll: Packed; rollsLeft: number; unused: number };

/** The columns that depend on the kind of game. They start at `at`, and meet no other game's boards. */
interface BoardColumns {
  features: string[];
  write(point: DecisionPoint, cells: Int16Array, at: number): void;
  /** `only` is the hole that is played on its own, if there is one. */
  read(cells: Int16Array, at: number, seat: number, throwsAllowed: number, only?: string): Board;
}

/** `pack`, with no view made of the cells. */
function packCells(cells: Int16Array, from: number, dice: number): Packed {
  let roll = NO_DICE;
  for (let die = 0; die < dice; die++) roll = join(roll, packAlike(cells[from + die], 1));
  return roll;
}

function cardColumns(card: Scorecard, players: number): BoardColumns {
  const owners = listOf(players, (place) => ["me", "opponent"][place] ?? `opponent${place}`);
  const holes = card.holes.length;
  const [bonuses, scores] = [players * holes, players * (holes + 2)];
  const jokerBonus = card.definition.joker?.bonus ?? 0;
  // The mover's card comes first, and then the others in seat order.
  const placeOf = (owner: number, seat: number): number => (owner === seat ? 0 : owner + Number(owner < seat));
  /** The card whose holes start at `at`. There is no branch on whether each is filled, since that defeats prediction. */
  const sideIn = (cells: Int16Array, at: number, bonusAt: number): Side => {
    const side = new Side(card, new Array<number>(holes));
    for (let hole = 0; hole < holes; hole++) {
      const score = cells[at + hole];
      side.scores[hole] = score;
      side.unfilled ^= (~score >>> 31) << hole;
      side.total += score & ~(score >> 31);
    }
    side.gap = cells[bonusAt];
    side.extra = card.bonusAt(side.gap) + jokerBonus * cells[bonusAt + 1];
    side.total += side.extra;
    side.jokerBox = card.jokerHole < 0 ? EMPTY : side.scores[card.jokerHole];
    return side;
  };
  return {
    features: [
      ...owners.flatMap((owner) => card.holes.map((hole) => `${owner}.${hole}`)),
      ...owners.flatMap((owner) => [`toBonus.${owner}`, `jokers.${owner}`]),
      ...card.holes.map((hole) => `score.${hole}`),
    ],
    write({ board: { sides }, seat, roll, unused }, cells, at) {
      for (let owner = 0; owner < players; owner++) {
        const { scores: written, unfilled, gap, extra } = sides[owner];
        const place = placeOf(owner, seat);
        // A hole that is left out of play is empty but not unfilled. It shows as 0, so that a policy takes it for closed.
        for (let hole = 0; hole < holes; hole++)
          cells[at + place * holes + hole] = (written[hole] & ~(written[hole] >> 31)) - ((unfilled >> hole) & 1);
        cells[at + bonuses + 2 * place] = gap;
        cells[at + bonuses + 2 * place + 1] = extra && jokerBonus && (extra - card.bonusAt(gap)) / jokerBonus;
      }
      const legal = sides[seat].legalFor(roll);
      const offered = sides[seat].scoresOf(roll, unused);
      for (let hole = 0; hole < holes; hole++) cells[at + scores + hole] = offered[hole] * ((legal >> hole) & 1);
    },
    read(cells, at, seat, _, only) {
      if (only) return CardBoard.singleHole(card, card.holeIndex(only), cells[at + holes + card.holeIndex(only)]);
      const sides = listOf(Math.max(2, players), (owner) => {
        const place = placeOf(owner, seat);
        return owner < players ? sideIn(cells, at + place * holes, at + bonuses + 2 * place) : new Side(card);
      });
      const board = new CardBoard(card, players, sides);
      board.seat = seat;
      board.turnsPlayed = (holes - countHoles(board.mover.unfilled)) * players + seat;
      return board;
    },
  };
}

function pokerColumns(game: PokerDice, players: number): BoardColumns {
  const { dice } = game;
  const levels = (players - 1) * dice;
  return {
    features: [
      ...listOf(levels, (at) => `seat${Math.floor(at / dice) + 1}.die${(at % dice) + 1}`),
      "level",
      "bestLevel",
    ],
    write({ board, seat, roll }: DecisionPoint & { board: PokerBoard }, cells, at) {
      cells.fill(EMPTY, at, at + levels + 2);
      cells[at + levels] = game.handAt(roll).level;
      for (let earlier = 0; earlier < seat; earlier++) {
        cells.set(board.hands[earlier].dice, at + earlier * dice);
        cells[at + levels + 1] = Math.max(cells[at + levels + 1], board.hands[earlier].level);
      }
    },
    read(cells, at, seat, throwsAllowed) {
      const board = new PokerBoard(game, players);
      for (let from = at; board.seat < seat; from += dice)
        board.endTurn(packCells(cells, from, dice), 0, game.rules.rolls - throwsAllowed);
      return board;
    },
  };
}

/** What is known of a roll before any game: its first columns, and for each action that keeps dice, the keep and the mask. */
type RollFacts = { columns: Int16Array; keeps: Packed[]; mask: Uint8Array };

/** The observations, actions and masks of one game at one size of table. */
export class ArrayLayout {
  readonly features: readonly string[];
  readonly actions: readonly string[];
  /** The action that keeps every die. Those above it write in the holes. */
  readonly stand: number;
  private readonly dice: number;
  private readonly sets: Keeps;
  private readonly rolls: RollFacts[];
  private readonly columns: BoardColumns;

  constructor(game: Game, players: number) {
    const dice = listOf(game.dice, (die) => `die${die + 1}`);
    const chosen = <T>(items: T[], bits: number): T[] => items.filter((_, die) => bits & (1 << die));
    this.dice = game.dice;
    this.stand = 2 ** game.dice - 1;
    this.sets = keepsOf(game.dice);
    this.columns = game.kind === "poker" ? pokerColumns(game, players) : cardColumns(game, players);
    const counts = FACES.map((face) => `count${face}`);
    this.features = Object.freeze([...dice, ...counts, "rollsLeft", ...this.columns.features, "seat", "throws"]);
    const keeps = range(this.stand).map((bits) => `keep ${chosen(dice, bits).join(" ") || "none"}`);
    this.actions = Object.freeze([...keeps, "stand", ...game.holeIds]);
    this.rolls = this.sets.rolls.map((roll) => {
      const faces = unpack(roll);
      const keeps = listOf(this.stand + 1, (bits) => pack(chosen(faces, bits)));
      const columns = Int16Array.from([...faces, ...FACES.map((face) => countOf(roll, face))]);
      return { columns, keeps, mask: Uint8Array.from(keeps, (keep, bits) => Number(keeps.indexOf(keep) === bits)) };
    });
  }

  private factsOf(roll: Packed): RollFacts {
    return this.rolls[rollNumber(this.sets, roll)];
  }

  observe(point: DecisionPoint, observations: Int16Array, row: number): void {
    const { length } = this.features;
    const at = row * length + this.dice + FACES.length;
    observations.set(this.factsOf(point.roll).columns, row * length);
    observations[at] = point.rollsLeft;
    this.columns.write(point, observations, at + 1);
    observations[(row + 1) * length - 2] = point.seat + 1;
    observations[(row + 1) * length - 1] = point.board.throwsAllowed - point.unused;
  }

  /** The decision that a row of observations stands for. */
  stateIn(cells: Int16Array, row: number, only?: string): GameState {
    const [start, end] = [row * this.features.length, (row + 1) * this.features.length];
    const at = start + this.dice + FACES.length;
    const [rollsLeft, seat, throws] = [cells[at], cells[end - 2], cells[end - 1]];
    const board = this.columns.read(cells, at + 1, seat - 1, throws + rollsLeft, only);
    return GameState.rolled(board, packCells(cells, start, this.dice), rollsLeft, board.throwsAllowed - throws);
  }

  mask({ board, roll, rollsLeft }: DecisionPoint, masks: Uint8Array, row: number): void {
    const { stand, actions } = this;
    const at = row * actions.length;
    const legal = board.legalHoles(roll);
    if (rollsLeft > 0) masks.set(this.factsOf(roll).mask, at);
    else masks.fill(0, at, at + stand)[at + stand] = Number(legal === 0);
    for (let hole = 0; stand + 1 + hole < actions.length; hole++) masks[at + stand + 1 + hole] = (legal >> hole) & 1;
  }

  /** Why an action is illegal, to follow a player's name; nothing if it is legal. */
  refusal({ board, roll, rollsLeft }: DecisionPoint, action: unknown): string | undefined {
    const { stand, actions } = this;
    if (typeof action !== "number" || !Number.isInteger(action) || action < 0 || action >= actions.length)
      return `gave the action ${quote(action)}, which is not a whole number from 0 to ${actions.length - 1}`;
    const { keeps, mask } = this.factsOf(roll);
    let why: string | undefined;
    if (action > stand) why = board.illegalHoleReason(roll, action - stand - 1)?.replace(/\.$/, "");
    else if (rollsLeft === 0 && (action < stand || board.open !== 0)) why = "no throws are left";
    else if (!mask[action]) why = `${keeps.indexOf(keeps[action])} keeps the same faces, and only the lowest is legal`;
    return why && `gave the action ${action} (${actions[action]}), which its mask forbids: ${why}`;
  }

  choiceOf(action: number, roll: Packed): Choice {
    return action > this.stand ? { hole: action - this.stand - 1 } : { keep: this.factsOf(roll).keeps[action] };
  }

  actionOf(choice: Choice, roll: Packed): number {
    return "hole" in choice ? this.stand + 1 + choice.hole : this.factsOf(roll).keeps.indexOf(choice.keep);
  }
}

const layoutsOf = perGame((_: Game) => new Map<number, ArrayLayout>());

export function layoutOf(game: Game, players: number): ArrayLayout {
  return memoize(layoutsOf(game), players, () => new ArrayLayout(game, players));
}
