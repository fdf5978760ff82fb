import { InputError, option, quote, words } from "../../base/errors.js";
import type { Entrant } from "../../bots/entrant.js";
import { parseSettings } from "../../text/names.js";
import { parseNumber } from "../../text/numbers.js";
import type { OptionRange } from "./reports.js";

/** An option to tune. Without a `step`, any value between the ends will do. */
export interface TunedOption extends OptionRange {
  step?: number;
  start: number;
}

const MAX_OPTIONS = 12;
const FARTHEST = 1e15;
/** Values keep this many digits, unless they are whole, so that rounding errors do not show. */
const DIGITS = 12;
const EXAMPLE = "risk=0..2, or guess=10..30:1 for whole steps";

/** The value a share of the way through an option's range: on a step, or to so many `digits` of the range's width. */
export function valueAt({ low, high, step }: Omit<TunedOption, "start">, share: number, digits = 3): number {
  const width = high - low;
  if (step !== undefined) {
    const steps = stepsIn(width, step);
    const value = low + step * Math.min(steps, Math.floor(share * (steps + 1)));
    return Number.isInteger(low) && Number.isInteger(step) ? value : Number(value.toPrecision(DIGITS));
  }
  const unit = Number(`1e${Math.floor(Math.log10(width)) - digits}`);
  return Math.min(high, Math.max(low, Number((Math.round((low + share * width) / unit) * unit).toPrecision(15))));
}

/** The other way: how far through its range an option starts. */
export function startShare({ low, high, step, start }: TunedOption): number {
  const share =
    step === undefined ? (start - low) / (high - low) : ((start - low) / step + 0.5) / (stepsIn(high - low, step) + 1);
  return Math.min(1, share);
}

function stepsIn(width: number, step: number): number {
  return Math.floor(width / step + 1e-9);
}

function readRange(name: string, text: string, entrant: Entrant): TunedOption {
  const parts = /^(.+?)\.{2,3}(.+?)(?::(.+))?$/.exec(text);
  if (!parts) throw new InputError(`The range of ${name} must look like ${EXAMPLE}, not ${quote(text)}.`);
  const [low, high, step] = parts
    .slice(1)
    .map((part) =>
      part === undefined ? undefined : parseNumber(`Each number in the range of ${name}`, part, -FARTHEST, FARTHEST),
    ) as number[];
  if (low === high)
    throw new InputError(
      `The range of ${name} is empty: both ends are ${low}. Widen it, or fix the option after the @.`,
    );
  if (low > high) throw new InputError(`The range of ${name} is backwards. Write ${name}=${high}..${low}.`);
  if (step <= 0 || step > high - low)
    throw new InputError(`The step of ${name} must be above 0 and fit in its range, not ${step}.`);
  const whole = Number.isInteger(low) && Number.isInteger(step);
  if (!whole && (step ?? high - low) < Math.max(-low, high) * 10 ** (1 - DIGITS))
    throw new InputError(
      `The values of ${name} would differ only after ${DIGITS} digits. Tune a smaller number, and add the rest in the strategy.`,
    );
  if (text.includes(`...${parts[2]}`) && /^\d+$/.test(parts[2]) && low < Number(`.${parts[2]}`))
    throw new InputError(
      `The range of ${name} could end at ${high} or at 0.${parts[2]}. Write it with two dots, as ${low}..${high} or ${low}..0.${parts[2]}.`,
    );
  const given = Object.hasOwn(entrant.options, name) ? entrant.options[name] : undefined;
  if (given !== undefined && !(typeof given === "number" && given >= low && given <= high))
    throw new InputError(
      `${name} starts at ${quote(given)}, which is not in its range, ${low}..${high}. Change one of them.`,
    );
  return { name, low, high, step, start: given ?? valueAt({ name, low, high, step }, 0.5) };
}

/** Reads `name=low..high[:step]` texts. Each option starts where the entrant has it, or in the middle. */
export function readRanges(texts: readonly string[], entrant: Entrant): TunedOption[] {
  const entries = Object.entries(parseSettings("The option", texts));
  if (entries.length === 0) throw new InputError(words`Name what to tune with ${option("option")}, as in ${EXAMPLE}.`);
  if (entries.length > MAX_OPTIONS)
    throw new InputError(`${entries.length} options are too many to tune at once: the limit is ${MAX_OPTIONS}.`);
  return entries.map(([name, text]) => {
    if (/[,;:@=]|^(?:__proto__)?$/.test(name))
      throw new InputError(`An option cannot be called ${quote(name)}. Use another name, without , ; : @ or =.`);
    return readRange(name, text, entrant);
  });
}
