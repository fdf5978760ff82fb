import { InputError } from "../base/errors.js";

const MAX_SEED_LENGTH = 200;

/** The seed that the user gave, or a fresh one. */
export function parseSeed(seed: string | number | undefined): string {
  if (seed === undefined) {
    return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
  }
  const text = String(seed);
  if (text.length > 0 && text.length <= MAX_SEED_LENGTH) return text;
  throw new InputError(`A seed must have 1 to ${MAX_SEED_LENGTH} characters, not ${text.length}.`);
}
