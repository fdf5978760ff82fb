// What a person has added to a saved game: comments, and fields of their own. The game is written afresh at every move.

import { commentsIn, isPassedOver, lineOf, parseLine } from "./record-lines.js";

/** A line of a record, and the comments that follow it. `place` says which line of which round it is. */
type PlacedLine = { place: string; text: string; notes: string[] };

/** The first entry stands for the top of the file. A last line that breaks off is left out. */
function placedLines(record: string, cutAt = 0): PlacedLine[] {
  const placed: PlacedLine[] = [{ place: "top", text: "", notes: [] }];
  let [round, turn] = [0, 0];
  for (const [index, text] of record
    .trimEnd()
    .split(/\r\n?|\n/)
    .entries()) {
    if (index + 1 === cutAt) break;
    const type = isPassedOver(text) ? "comment" : lineOf(parseLine(text, index + 1)).type;
    if (type === "game") [round, turn] = [round + 1, 0];
    if (type === "comment") placed[placed.length - 1].notes.push(text);
    else placed.push({ place: `${round} ${type} ${type === "turn" ? turn++ : ""}`, text, notes: [] });
  }
  return placed;
}

/** A line that has changed, with the fields and the comments that its old form had beyond those that `was` written for it. */
function withAdditions(fresh: string, old: string, was = "{}"): string {
  const written = Object.keys({ ...JSON.parse(was), ...JSON.parse(fresh) });
  const own = Object.entries(parseLine(old, 1)).filter(([key]) => !written.includes(key.trim().toLowerCase()));
  return [JSON.stringify({ ...JSON.parse(fresh), ...Object.fromEntries(own) }), ...commentsIn(old)].join(" ");
}

/**
 * Returns a function that puts a file's additions into later records of its game. `written` is the record of just what the file
 * holds. A line that has not changed stays as it was typed. What was added to a turn that is taken back moves to the end.
 */
export function keepingNotes(file: string, written: string, cutAt?: number): (record: string) => string {
  const byPlace = (lines: PlacedLine[]): Map<string, PlacedLine> => new Map(lines.map((line) => [line.place, line]));
  const [typed, before] = [byPlace(placedLines(file, cutAt)), byPlace(placedLines(written))];
  return (record) => {
    const now = byPlace(placedLines(record));
    const lines = [...now.values()].flatMap(({ place, text }) => {
      const [old, was] = [typed.get(place), before.get(place)?.text];
      const line = !old ? text : text === was ? old.text : withAdditions(text, old.text, was);
      return [...(line === "" ? [] : [line]), ...(old?.notes ?? [])];
    });
    const left = [...typed.values()].flatMap(({ place, text, notes }) => {
      const was = before.get(place)?.text;
      const hasAdditions = was && withAdditions(was, text, was) !== was;
      return now.has(place) ? [] : [...(hasAdditions ? [`// Taken back: ${text}`] : []), ...notes];
    });
    return `${[...lines, ...left].join("\n")}\n`;
  };
}
