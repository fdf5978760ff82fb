import { basename, dirname, extname } from "node:path";
import { type Entrant, fileOf, tipsSuffixOf } from "./entrant.js";
import { formatOptions } from "./strategy-options.js";

/** A name that an entrant may go by. Where two want the same, it goes to the one with the higher `priority`. */
export type NameCandidate = { name: string; priority: number };

/** An entrant's names, the one that it prefers first. `own` is what its strategy calls itself, if that has loaded. */
export function nameCandidates(
  entrant: Entrant,
  own: string | undefined,
  clean = (text: string): string => text,
): NameCandidate[] {
  const { name, byFile, target, options } = entrant;
  const file = fileOf(entrant);
  const candidate = (text: string, priority: number): NameCandidate => ({
    name: clean(text + formatOptions(options) + tipsSuffixOf(entrant)),
    priority,
  });
  if (name !== undefined) return [{ name, priority: 4 }];
  if (!file) return [candidate(target, 3)];
  return [
    ...(byFile || own === undefined ? [] : [candidate(own, 0)]),
    candidate(basename(file, extname(file)).trim(), 2),
    candidate(basename(file), 1),
    candidate(basename(dirname(file)), 1),
  ];
}

/**
 * Each entrant's first name that no other has as good a right to. So two files whose strategies have one name go by their
 * files, and none can take another's name by calling itself that. Copies of one entrant come out alike, and are still to be numbered.
 */
export function chooseNames(candidates: readonly NameCandidate[][]): NameCandidate[] {
  const keys = candidates.map((own) => JSON.stringify(own));
  const isUncontested = (mine: NameCandidate, at: number): boolean =>
    candidates.every(
      (theirs, other) =>
        keys[other] === keys[at] ||
        theirs.every(({ name, priority }) => name !== mine.name || priority < mine.priority),
    );
  return candidates.map((own, at) => own.find((name) => isUncontested(name, at)) ?? own[0]);
}
