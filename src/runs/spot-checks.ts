// A resumed run must go on with the strategies that it began with. Digests of files cannot show that for a program in
// any language, but playing a little of the run again does.

import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { InputError } from "../base/errors.js";
import { range, unique } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import { BUILT_IN_NAMES, type BuiltInName, REVISIONS } from "../contract/built-in-names.js";
import { type Chunk, type Executor, endOfCell, entrantsIn, type Plan, type PlayedChunk } from "./plan.js";
import type { Lineup, RunState } from "./request.js";

/** How much of each entrant's play is kept as evidence, at the least. */
const ENOUGH = { games: 64, turns: 2000 };

function digestOf({ tally }: PlayedChunk): string {
  return bytesToHex(sha256(JSON.stringify(tally))).slice(0, 16);
}

function shareOfEnough(chunk: Chunk): number {
  return chunk.kind === "games" ? (chunk.sets * chunk.cell.seats) / ENOUGH.games : chunk.turns / ENOUGH.turns;
}

/** Returns a function that keeps a counted chunk as a spot check, if one of its entrants is short of them. */
export function spotCheckKeeper(plan: Plan, state: RunState): (index: number, played: PlayedChunk) => void {
  const evidence: number[] = [];
  const count = (chunk: Chunk): void => {
    for (const entrant of entrantsIn(chunk)) evidence[entrant] = (evidence[entrant] ?? 0) + shareOfEnough(chunk);
  };
  for (const { index } of state.spotChecks ?? []) count(plan.at(index).chunk);
  return (index, played) => {
    const { chunk } = plan.at(index);
    if (played.timeouts?.length || entrantsIn(chunk).every((entrant) => evidence[entrant] >= 1)) return;
    state.spotChecks = [...(state.spotChecks ?? []), { index, digest: digestOf(played) }];
    count(chunk);
  };
}

/** Sends a run back so that every cell with one of these entrants is played again. */
function rewind(plan: Plan, state: RunState, entrants: readonly number[]): void {
  const involved = (index: number): boolean => entrantsIn(plan.at(index).chunk).some((e) => entrants.includes(e));
  const starts = cellStarts(plan, state.nextChunk);
  // A record cannot be mended in the middle, and where a chunk rests on earlier ones, nothing can be kept either.
  const whole = state.recordBytes > 0 || plan.needs !== undefined;
  const again = starts.some(involved) && whole ? starts : starts.filter(involved);
  if (again.length === 0) return;
  const unfinished = state.nextChunk < plan.chunks ? plan.at(state.nextChunk).cell : -1;
  const kept = starts.filter((start) => !again.includes(start)).map((start) => plan.at(start).cell);
  state.kept = kept.filter((cell) => cell !== unfinished);
  state.tallies = state.tallies.map((tally, cell) => (state.kept?.includes(cell) ? tally : null));
  state.spotChecks = state.spotChecks?.filter(({ index }) => state.kept?.includes(plan.at(index).cell));
  state.nextChunk = again[0];
  state.recordBytes = 0;
}

/** The first chunk of each cell that has begun. A cell's chunks are next to each other. */
function cellStarts(plan: Plan, counted: number): number[] {
  const starts: number[] = [];
  for (let start = 0; start < counted; start = endOfCell(plan, start)) starts.push(start);
  return starts;
}

interface Resuming extends ProgressOptions {
  /** Whether this is the release that saved the run. */
  sameRelease: boolean;
  /** Whether any of the run's files mentions a built-in. */
  mayUse(builtIn: string): boolean;
}

/** Readies a stopped run to go on. What a new release plays differently is played again; a user's change is refused. */
export async function checkResumed(
  plan: Plan,
  state: RunState,
  local: Executor & { lineup: Lineup },
  how: Resuming,
): Promise<void> {
  const { sameRelease, mayUse, onNote } = how;
  const { entrants, names } = local.lineup;
  const play = async (chunk: Chunk): Promise<PlayedChunk> => (await local.play(0, chunk))[0];
  const named = (some: readonly number[]): string => some.map((entrant) => names[entrant]).join(" or ");
  if (plan.luckRevision && plan.luckRevision !== state.luckRevision && state.nextChunk > 0) {
    onNote?.("This release counts luck differently from the one that began the run, so its games are played again.");
    rewind(plan, state, range(entrants.length));
  }
  state.luckRevision = plan.luckRevision ?? state.luckRevision;
  const revised = (name: string): boolean => (state.revisions?.[name] ?? 1) !== REVISIONS[name as BuiltInName];
  // A file may build on a built-in. Without spot checks there is no telling whether it does, so it is played again too.
  const unsure = state.spotChecks === undefined && BUILT_IN_NAMES.some((name) => revised(name) && mayUse(name));
  const changed = range(entrants.length).filter((e) =>
    entrants[e].kind === "built-in" ? revised(entrants[e].target) : unsure && entrants[e].kind === "file",
  );
  const users = (chunk: Chunk): number[] => entrantsIn(chunk).filter((e) => entrants[e].kind !== "built-in");
  const differing = await Promise.all(
    (state.spotChecks ?? []).map(async ({ index, digest }) => {
      const { chunk } = plan.at(index);
      if ((sameRelease && users(chunk).length === 0) || entrantsIn(chunk).some((e) => changed.includes(e))) return [];
      const again = await play(chunk);
      return again.timeouts?.length || digestOf(again) === digest ? [] : [{ chunk, digest: digestOf(again) }];
    }),
  ).then((found) => found.flat());
  for (const { chunk, digest } of differing.slice(0, sameRelease ? 1 : undefined)) {
    const who = named(users(chunk));
    if (who && digestOf(await play(chunk)) !== digest) {
      onNote?.(`${who} does not play the same way twice, so a change in it cannot be noticed. The run goes on.`);
    } else if (sameRelease) {
      throw new InputError(
        `${who} has changed since the run began: it plays the same dice differently. Put it back as it was, or start a new run.`,
      );
    } else changed.push(...entrantsIn(chunk));
  }
  if (changed.length > 0 && state.nextChunk > 0) {
    onNote?.(`${named(unique(changed))} plays differently in this release, so what involves it is played again.`);
    rewind(plan, state, changed);
  }
  state.revisions = { ...REVISIONS };
}
