import { InputError, option, quote, words } from "../../base/errors.js";
import type { Anchor } from "../../stats/elo.js";
import { findName, suggest } from "../../text/names.js";
import { parseNumber } from "../../text/numbers.js";
import { text } from "./schema.js";

const MAX_ELO = 100_000;

export const ANCHOR_OPTION = {
  anchor: text("<name[=elo]>", "fix this entrant's rating at 0, or at ELO (default: the field averages 0)"),
};

/** An entrant's name in the reports, and what was typed for it. Either will do for an anchor. */
type Named = { name: string; text: string };

/** Finds the entrant that `NAME` or `NAME=ELO` means. A name may have an = of its own, as in `champion@level=6`. */
export function readAnchor(typed: string | undefined, entrants: readonly Named[], seats: number): Anchor | undefined {
  if (typed === undefined) return undefined;
  if (seats === 1) throw new InputError(words`A card played alone gives no ratings. Leave out ${option("anchor")}.`);
  const lists = (["name", "text"] as const).map((field) => entrants.map((entrant) => entrant[field]));
  // The first = after an @ or a comma belongs to an option.
  const split = !lists[0].includes(typed.trim()) && !/[@,][^=]*=[^=]*$/.test(typed) && /^(.*)=(.*)$/s.exec(typed);
  const [, name = typed, elo = "0"] = split || [];
  const entrant = findName("entrant", name.trim(), lists);
  if (entrant < 0)
    throw new InputError(
      words`${option("anchor")} names ${quote(name.trim())}, which is not playing. ${suggest(name, lists[0])}`,
    );
  return { entrant, elo: parseNumber(words`The rating after the = of ${option("anchor")}`, elo, -MAX_ELO, MAX_ELO) };
}
