// A strategy's options, as they are typed after its @.

import { InputError } from "../base/errors.js";
import type { StrategyOptions } from "../contract/strategy.js";
import { parseSettings } from "../text/names.js";
import { COMMA_ADVICE, hasLoneComma, readNumber } from "../text/numbers.js";

const QUOTED = /^(["'])(.*)\1$/s;

const isCommaNumber = (text: string): boolean => hasLoneComma(text.replace(/(?<=\d)\.(?=\d)/, ""));

/** True or false, a number, or else text. Nothing for what could be meant as more than one of those. */
function valueIn(text: string): StrategyOptions[string] | undefined {
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const number = readNumber(text);
  if (Number.isFinite(number)) return number;
  if (text === "" || isCommaNumber(text) || !Number.isNaN(number)) return undefined;
  return /^["']/.test(text) ? QUOTED.exec(text)?.[2] : text;
}

export function parseOptions(list: string): StrategyOptions {
  const entries = Object.entries(parseSettings("The option", [list])).map(([name, text]) => {
    const value = valueIn(text);
    if (value !== undefined) return [name, value];
    if (/^["']/.test(text))
      throw new InputError(
        `The quote in ${name}=${text} is not closed. Text cannot hold a comma and then an equals sign.`,
      );
    const problem =
      text === ""
        ? "has no value. Give it one."
        : `is in doubt. ${isCommaNumber(text) ? COMMA_ADVICE : "As a number it is too large."}`;
    throw new InputError(`The option ${name}=${text} ${problem} If it is text, put it in quotes: "${name}='${text}'".`);
  });
  return Object.fromEntries(entries);
}

/** Options as they follow a strategy's name. They read back as they are. */
export function formatOptions(options: StrategyOptions): string {
  const list = Object.entries(options).map(([name, value]) =>
    typeof value === "string" && valueIn(value) !== value ? `${name}='${value}'` : `${name}=${value}`,
  );
  return list.length > 0 ? `@${list.join(",")}` : "";
}
