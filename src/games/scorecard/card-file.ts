import { InputError, quote, textOf, withContext } from "../../base/errors.js";
import { range, sum } from "../../base/lists.js";
import { isObject } from "../../text/json.js";
import { fields, list, optional, type Reader, required, whole, word } from "../../text/json-fields.js";
import { nameFromId, normalizeName, pickName } from "../../text/names.js";
import { parseCount, readNumber } from "../../text/numbers.js";
import { MAX_ROLLS } from "../house-rules.js";
import { CARD_FORMAT, CARD_VERSION } from "./card-export.js";
import {
  type CardDefinition,
  checkExpressions,
  type HoleDefinition,
  type HolePattern,
  holesNamed,
  MAX_POINTS,
  type Payout,
  scoreEveryRoll,
} from "./definition.js";

const MAX_HOLES = 30;
const MAX_STEPS = 20;
/** `dice` is a column beside the holes in a CSV; `constructor` is on every object that maps ids to scores. */
const RESERVED_IDS = ["dice", "constructor"];

const id = required((value) => {
  const text = textOf(value)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  if (/^(?!\d+$)[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,39}$/u.test(text) && !RESERVED_IDS.includes(text)) return text;
  throw new InputError(
    `${quote(value)} cannot be an id. Use up to 40 letters, digits and hyphens, but not a bare number, ${RESERVED_IDS.join(" or ")}.`,
  );
});
const name = required((value) => {
  if (typeof value === "string" && /^\P{Cc}{1,60}$/u.test(value.trim())) return value.trim();
  throw new InputError(`must be text of 1 to 60 characters on one line, not ${quote(value)}.`);
});
const points = required((value): Payout["points"] => {
  if (typeof value !== "string" || /^[\s\d,._+-]*(?:e\d+|k)?$/i.test(value))
    return parseCount('points, unless "sum", "matched" or an expression,', value, 0, MAX_POINTS);
  const keyword = ["sum", "matched"].find(
    (known) => /^[\p{L}\s_-]+$/u.test(value) && normalizeName(value) === normalizeName(known),
  );
  return keyword ?? value.trim();
});
const patternFields = fields({
  face: optional(whole(1, 6)),
  groups: optional(list(whole(1, 6), 6)),
  shape: optional(list(whole(1, 6), 6)),
  run: optional(whole(2, 6)),
  faces: optional(list(whole(1, 6), 6)),
});
/** Text is an expression. */
const pattern: Reader<HolePattern | string> = (value, path) =>
  typeof value === "string" ? value.trim() : patternFields(value, path);
const hole = fields({
  id,
  name: optional(name),
  times: optional(whole(1, MAX_HOLES)),
  pattern: optional(pattern),
  points: optional(points),
  pays: optional(list(fields({ pattern: optional(pattern), points }), 50)),
  jokerPoints: optional(whole(0, MAX_POINTS)),
});
const [threshold, bonusPoints] = [whole(1, 1000), whole(1, MAX_POINTS)];
const bonus = fields({
  holes: list(id, MAX_HOLES),
  threshold: optional(threshold),
  points: optional(bonusPoints),
  steps: optional(list(fields({ threshold, points: bonusPoints }), MAX_STEPS)),
});
const cardFile = fields({
  format: optional(word(CARD_FORMAT)),
  version: whole(1, CARD_VERSION),
  id,
  name: optional(name),
  dice: whole(3, 6),
  rolls: optional(whole(1, MAX_ROLLS)),
  order: optional(word("free", "course")),
  winner: word("holes", "total"),
  holes: list(hole, MAX_HOLES),
  upperBonus: optional(bonus),
  joker: optional(fields({ hole: id, rule: word("forced", "free", "none"), bonus: whole(0, MAX_POINTS) })),
});

function defineHole(given: ReturnType<typeof hole>, dice: number): HoleDefinition {
  const { id, pattern, points, jokerPoints } = given;
  if (given.pays ? pattern || points !== undefined : points === undefined) {
    throw new InputError('give either "points" (with a "pattern" if need be) or a list of those in "pays".');
  }
  const pays = given.pays ?? [{ pattern, points: points ?? 0 }];
  for (const { pattern = {}, points } of pays) {
    if (typeof pattern === "string") {
      if (points === "matched")
        throw new InputError(
          'an expression picks out no dice, so "matched" cannot go with it. Write the points as an expression too.',
        );
      continue;
    }
    if (pattern.shape && sum(pattern.shape) !== dice) {
      throw new InputError(`its shape adds up to ${sum(pattern.shape)}, but must account for all ${dice} dice.`);
    }
    if (!scoreEveryRoll([{ pattern, points: 1 }], dice).includes(1)) {
      throw new InputError(`no roll of ${dice} dice makes the pattern ${quote(pattern)}. Ask for less.`);
    }
  }
  return { id, name: given.name ?? nameFromId(id), pays, jokerPoints };
}

/** A hole as many `times` as it is on the card. */
function repeated(one: HoleDefinition, times: number | undefined): HoleDefinition[] {
  if (times === undefined) return [one];
  return range(times).map((copy) => ({
    ...one,
    id: id(`${one.id}-${copy + 1}`, "id"),
    name: name(`${one.name} ${copy + 1}`, "name"),
  }));
}

function defineBonus(given: ReturnType<typeof bonus>, ids: readonly string[]): CardDefinition["upperBonus"] {
  const { steps } = given;
  const holes = withContext("upperBonus.holes", () => given.holes.flatMap((name) => holesNamed(name, ids)));
  if (!steps) {
    const [at, pays] = [
      threshold(given.threshold, "upperBonus.threshold"),
      bonusPoints(given.points, "upperBonus.points"),
    ];
    return { holes, threshold: at, points: pays };
  }
  if ((given.threshold ?? given.points) !== undefined)
    throw new InputError('upperBonus: give either "threshold" and "points" or a list of those in "steps", not both.');
  for (const [at, step] of steps.entries()) {
    const field = (["threshold", "points"] as const).find((name) => at > 0 && step[name] <= steps[at - 1][name]);
    if (field)
      throw new InputError(
        `upperBonus.steps[${at}]: the steps are out of order, since its ${field}, ${step[field]}, must be above the ${steps[at - 1][field]} before it. List them from the lowest up, each with all that it pays.`,
      );
  }
  return { holes, steps };
}

/** Checks the contents of a scorecard file. A complaint names the field and the fix. A card that is stored with its games, as
in a record, is read with `allowAmbiguous`: as it was then, even if its file would now be refused as unclear. */
export function readCard(data: unknown, allowAmbiguous = false): CardDefinition {
  if (isObject(data) && readNumber(data.version) > CARD_VERSION) {
    throw new InputError(
      `version: this release reads versions up to ${CARD_VERSION}, not ${quote(data.version)}. Upgrade dice-caddie.`,
    );
  }
  const parsed = cardFile(data, "");
  const { id, name = nameFromId(id), dice, rolls = 3, order = "free", winner, joker } = parsed;
  const count = sum(parsed.holes.map(({ times = 1 }) => times));
  if (count > MAX_HOLES)
    throw new InputError(`holes: with their times there are ${count}, and the limit is ${MAX_HOLES}. Drop some.`);
  const taken = new Map<string, number>();
  const holes = parsed.holes.flatMap((given, index) =>
    withContext(`holes[${index}] (${given.id})`, () => {
      const copies = repeated(defineHole(given, dice), given.times);
      for (const own of new Set([given, ...copies].map((one) => one.id.normalize("NFKC")))) {
        if (taken.has(own))
          throw new InputError(`its id reads the same as that of holes[${taken.get(own)}]. Give it one of its own.`);
        taken.set(own, index);
      }
      return copies;
    }),
  );
  const ids = holes.map((one) => one.id);
  checkExpressions({ holes, dice, rolls }, allowAmbiguous);
  const upperBonus = parsed.upperBonus && defineBonus(parsed.upperBonus, ids);
  if (joker) joker.hole = withContext("joker.hole", () => pickName("hole", joker.hole, ids));
  if (joker && winner === "holes")
    throw new InputError('joker: jokers need "winner": "total". Change that, or remove the joker.');
  return JSON.parse(JSON.stringify({ id, name, dice, rolls, order, winner, holes, upperBonus, joker }));
}
