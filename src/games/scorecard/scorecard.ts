import { InputError, textOf } from "../../base/errors.js";
import { listOf, range, sum } from "../../base/lists.js";
import { keepNumber, keepsOf } from "../../dice/keeps.js";
import { FACES, type Packed, packAlike } from "../../dice/packed.js";
import { type DiceInput, PIP_FACES, parseRoll } from "../../dice/text.js";
import { findName, pickName } from "../../text/names.js";
import { parseCount } from "../../text/numbers.js";
import type { Rules } from "../house-rules.js";
import { cardObjectives, type Objective, type Seats } from "../objective.js";
import { bonusStepsOf, type CardDefinition, copiesOf, type HolePattern, scoreEveryHole } from "./definition.js";
import { HoleIds } from "./hole-ids.js";
import { holesIn } from "./hole-masks.js";

/** One way for a turn to end: a hole, and the rolls that score alike in it. */
export interface Ending {
  readonly hole: number;
  /** Jokers aside. */
  readonly score: number;
  /** On a card with jokers, each roll that is all alike has endings of its own: its face. Otherwise 0. */
  readonly face: number;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const part of Object.values(value)) deepFreeze(part);
  return Object.freeze(value);
}

/** A game played on a scorecard, under one set of house rules. Nothing in it can be changed. */
export class Scorecard {
  readonly kind = "scorecard";
  readonly id: string;
  readonly name: string;
  readonly dice: number;
  readonly winner: "holes" | "total";
  readonly rules: Rules;
  /** The holes' ids in card order. A hole's place here is its index, and its bit in a mask. */
  readonly holes: readonly string[];
  /** Every ending, hole by hole. */
  readonly endings: readonly Ending[];
  /** Whether what a roll scores depends on the throws that were used to make it. */
  readonly countsThrows: boolean;
  /** @internal The rows of the table of endings: `rules.rolls` if some score depends on the throws, and otherwise 1. */
  readonly endingRows: number;
  /** @internal */
  readonly definition: CardDefinition;
  /** @internal */
  readonly faces = PIP_FACES;
  /** @internal */
  readonly wild = 0;
  /** @internal From the smallest table to the largest. */
  readonly objectives: readonly Objective[];
  /** @internal The most that the holes and the upper bonus can come to, jokers aside. */
  readonly topTotal: number;
  /** @internal */
  readonly hasCard = true;
  /** @internal How many sets of games take some tens of milliseconds. */
  readonly setsPerChunk = 256;
  /** @internal */
  readonly seats: Seats;
  /** @internal `holes`, under a name that poker dice has too. */
  readonly holeIds: readonly string[];
  /** @internal */
  readonly turnsPerSeat: number;
  /** @internal */
  readonly endingCount: number;
  /** @internal The mask of every hole. */
  readonly allHoles: number;
  /** @internal The mask of the holes that count toward the upper bonus. */
  readonly bonusHoles: number;
  /** @internal The subtotal of the upper holes that earns the full bonus; 0 if there is none. */
  readonly bonusThreshold: number;
  /** @internal The index of the hole whose filling brings jokers into play, or −1. */
  readonly jokerHole: number;
  /** @internal For each face, the mask of the hole that counts it; at 0, of all such holes. */
  readonly faceHoles: readonly number[];
  readonly #firstRoll: number;
  readonly #holeCount: number;
  /** How far apart in `#endingOf` the numbers of unused throws are. */
  readonly #unusedStride: number;
  /** The upper bonus that has been earned, for each gap. */
  readonly #bonuses: Int32Array;
  /** Roll by roll, so that one roll's endings share a cache line. */
  readonly #endingOf: Uint16Array;
  readonly #scores: Int16Array;
  /** For each roll and number of unused throws, its score in each hole, once that has been wanted. */
  readonly #scoresOfRolls: (number[] | undefined)[];
  readonly #ids: HoleIds;
  /** `endings`, but not frozen. V8 reads a frozen array by a slow path. */
  readonly #endings: readonly Ending[];
  readonly #firstEndings: Int32Array;
  readonly #firstAllAlike: Int32Array;
  readonly #possible: readonly (readonly number[])[];

  /** @internal */
  constructor(definition: CardDefinition, rules: Rules) {
    const { holes, joker, upperBonus } = definition;
    const { rolls, firstRoll } = keepsOf(definition.dice);
    const mask = (test: (index: number) => boolean): number =>
      holes.reduce((bits, _, index) => (test(index) ? bits | (1 << index) : bits), 0);
    const faceOf = (index: number): number => (holes[index].pays[0].pattern as HolePattern | undefined)?.face ?? 0;
    this.definition = definition;
    this.id = definition.id;
    this.name = definition.name;
    this.dice = definition.dice;
    this.winner = definition.winner;
    this.rules = rules;
    this.#ids = new HoleIds(holes.map((hole) => hole.id));
    this.holes = this.#ids.all.slice();
    this.objectives = cardObjectives(definition, rules);
    this.seats = { ...this.objectives[0].seats, most: Math.max(...this.objectives.map(({ seats }) => seats.most)) };
    this.holeIds = this.holes;
    this.turnsPerSeat = holes.length;
    this.allHoles = mask(() => true);
    this.bonusHoles = mask((index) => upperBonus?.holes.includes(holes[index].id) ?? false);
    this.jokerHole = joker ? this.holes.indexOf(joker.hole) : -1;
    this.faceHoles = [mask((index) => faceOf(index) > 0), ...FACES.map((face) => mask((i) => faceOf(i) === face))];
    this.#firstRoll = firstRoll;
    this.#holeCount = holes.length;
    const rows = scoreEveryHole(definition);
    this.endingRows = rows.length;
    this.countsThrows = rows.length > 1;
    this.#unusedStride = this.countsThrows ? rolls.length * holes.length : 0;
    this.#endingOf = new Uint16Array(rows.length * rolls.length * holes.length);
    const steps = bonusStepsOf(definition);
    this.bonusThreshold = steps.at(-1)?.threshold ?? 0;
    this.#bonuses = Int32Array.from(
      range(this.bonusThreshold + 1),
      (gap) => steps.findLast(({ threshold }) => threshold <= this.bonusThreshold - gap)?.points ?? 0,
    );
    this.#firstAllAlike = new Int32Array(holes.length);
    this.#firstEndings = new Int32Array(holes.length + 1);

    const endings: Ending[] = [];
    const jokerFaces = rolls.map((roll) => (joker && FACES.find((face) => roll === packAlike(face, this.dice))) ?? 0);
    const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);
    this.#possible = holes.map((_, hole) => {
      const scores = rows.flatMap((row) => row[hole]);
      const keys = joker ? scores.map((score, roll) => (jokerFaces[roll % rolls.length] << 16) | score) : scores;
      const distinct = ascending(keys);
      for (let roll = 0; roll < keys.length; roll++)
        this.#endingOf[roll * holes.length + hole] = endings.length + distinct.indexOf(keys[roll]);
      this.#firstAllAlike[hole] = endings.length + distinct.filter((key) => key >> 16 === 0).length;
      for (const key of distinct) endings.push({ hole, score: key & 0xffff, face: key >> 16 });
      this.#firstEndings[hole + 1] = endings.length;
      return Object.freeze(ascending(scores));
    });
    this.topTotal = sum(this.#possible.map((scores) => Math.max(...scores))) + this.#bonuses[0];
    this.endings = endings;
    this.#endings = endings.slice();
    this.endingCount = endings.length;
    this.#scores = Int16Array.from(endings, (ending) => ending.score);
    this.#scoresOfRolls = new Array(rows.length * rolls.length).fill(undefined);
    deepFreeze(this);
  }

  /** What the dice score in a hole, jokers aside, after so many `throws`: by default, all. They are read as on the command line. */
  score(hole: string | number, dice: DiceInput, throws?: number): number {
    const { rolls } = this.rules;
    const used = throws === undefined ? rolls : parseCount("throws", throws, 1, rolls);
    return this.scoreAt(this.holeIndex(hole), parseRoll(dice, this), rolls - used);
  }

  /** The index of a hole given by its id, its name, or its number on the card, from 1. */
  holeIndex(hole: string | number): number {
    const exact = this.exactIndex(hole);
    return exact >= 0 ? exact : this.holeAmong(hole, this.allHoles);
  }

  /** @internal The same, where the name of a hole that is on the card several times is its first copy in a mask. */
  holeAmong(hole: string | number, mask: number): number {
    const exact = this.exactIndex(hole);
    if (exact >= 0) return exact;
    const text = textOf(hole).trim();
    if (/^#?\d+$/.test(text)) {
      const number = Number(text.replace("#", ""));
      if (number >= 1 && number <= this.holes.length) return number - 1;
      throw new InputError(`There is no hole ${text}: ${this.name} has holes 1 to ${this.holes.length}.`);
    }
    const found = this.findHole(text);
    if (found >= 0) return found;
    const copies = copiesOf(text, this.holes).map((id) => this.exactIndex(id));
    return (
      copies.find((copy) => mask & (1 << copy)) ?? copies[0] ?? this.exactIndex(pickName("hole", text, this.holes))
    );
  }

  /** @internal The index of the hole with this id or name, or −1. `readings` is as for `findName`. */
  findHole(text: string, readings?: number): number {
    return findName("hole", text, [this.holes, this.definition.holes.map(({ name }) => name)], readings);
  }

  /** @internal */
  nameOf(hole: string): string {
    return this.definition.holes[this.exactIndex(hole)].name;
  }

  /** @internal The index of the hole with this very id, or −1. It is found sooner if it is the next one in the mask `likely`. */
  exactIndex(id: unknown, likely: number = this.allHoles): number {
    return this.#ids.indexOf(id, likely);
  }

  /** What a packed roll scores in the hole with this index, jokers aside, with so many throws left `unused`. */
  scoreAt(hole: number, roll: Packed, unused = 0): number {
    return this.#scores[this.endingAt(hole, roll, unused)];
  }

  /** @internal A roll's score in every hole, cached. */
  scoresOf(roll: Packed, unused: number): readonly number[] {
    const at = (keepNumber(roll) - this.#firstRoll) * this.endingRows + (this.countsThrows ? unused : 0);
    this.#scoresOfRolls[at] ??= this.#listScores(roll, unused);
    return this.#scoresOfRolls[at];
  }

  #listScores(roll: Packed, unused: number): number[] {
    return listOf(this.#holeCount, (hole) => this.scoreAt(hole, roll, unused));
  }

  /** Every score that the hole with this index can hold, jokers aside, low to high. */
  possibleScores(hole: number): readonly number[] {
    return this.#possible[hole];
  }

  /** The index in `endings` of writing a packed roll in a hole, with so many throws left `unused`. */
  endingAt(hole: number, roll: Packed, unused = 0): number {
    return this.#endingOf[unused * this.#unusedStride + (keepNumber(roll) - this.#firstRoll) * this.#holeCount + hole];
  }

  /** @internal Whether a roll is one that can be a joker. */
  isJoker(roll: Packed): boolean {
    return this.jokerHole >= 0 && this.#endings[this.endingAt(0, roll)].face > 0;
  }

  /** @internal The upper bonus that is earned while its holes are so far short of `bonusThreshold`. */
  bonusAt(gap: number): number {
    return this.#bonuses[gap];
  }

  /** A hole's endings run from `firstEnding(hole)` up to but not including `firstEnding(hole + 1)`. */
  firstEnding(hole: number): number {
    return this.#firstEndings[hole];
  }

  /** @internal The endings of the holes in a mask. */
  endingsIn(mask: number): number[] {
    const endings: number[] = [];
    for (const hole of holesIn(mask))
      for (let ending = this.firstEnding(hole); ending < this.firstEnding(hole + 1); ending++) endings.push(ending);
    return endings;
  }

  /** @internal Where those of a hole's endings start that have a `face`. They are its last. */
  firstAllAlike(hole: number): number {
    return this.#firstAllAlike[hole];
  }

  /** @internal `holes[index]`, more quickly. */
  idAt(index: number): string {
    return this.#ids.all[index];
  }

  /** @internal The ids of the holes in a mask. */
  idsOf(mask: number): string[] {
    return this.#ids.inMask(mask);
  }

  /** @internal `endings[index]`, more quickly. */
  ending(index: number): Ending {
    return this.#endings[index];
  }

  /** @internal `endings[ending].score`, from a flat table. */
  plainScore(ending: number): number {
    return this.#scores[ending];
  }
}
