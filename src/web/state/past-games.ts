// The finished games that the browser keeps. Each has a key of its own, so that two tabs never write over each other's.

import { InputError, withContext } from "../../base/errors.js";
import { memoize, sum } from "../../base/lists.js";
import { verdictText } from "../../coach/scoreboard.js";
import { Session } from "../../coach/session.js";
import type { GamePerformance } from "../../coach/strength.js";
import { REVISIONS } from "../../contract/built-in-names.js";
import { kindOf } from "../../games/game.js";
import { gamesIn, type RecordedGame } from "../../games/read-record.js";
import { pluralize } from "../../text/numbers.js";
import { GAME_KEY, hasStorage, readStored, storedKeys, writeStored } from "./storage.js";

const PREFIX = `${GAME_KEY}:finished:`;
/** In characters, for all of them: some hundreds of matches. It leaves the game in play room in any browser's storage. */
const MAX_KEPT = 2_000_000;

export type PlayerPerformances = [player: string, showing: GamePerformance][];

export interface PastGame {
  key: string;
  title: string;
  record: string;
  finished: Date;
  /** How its people played, once that has been worked out, and by which revision of the champion. */
  judged?: { by: number; showings: PlayerPerformances };
}

export function storageFailureReason(): string {
  return hasStorage() ? "This browser's storage is full" : "This browser's storage is blocked";
}

/** The latest first. */
export function pastGames(): PastGame[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  return keys
    .sort()
    .reverse()
    .flatMap((key) => {
      try {
        const { version, title, record, judged } = JSON.parse(readStored(key) ?? "");
        if (version !== 1 || typeof title !== "string" || typeof record !== "string") return [];
        const isCurrent = judged?.by === REVISIONS.champion && Array.isArray(judged.showings);
        return { key, title, record, finished: new Date(key.slice(PREFIX.length)), ...(isCurrent && { judged }) };
      } catch {
        return [];
      }
    });
}

const summaries = new Map<string, { kind: string; verdict: string; session?: Session }>();

/** What a kept game was, and how it ended. */
export function summaryOf({ record, title }: PastGame): { kind: string; verdict: string; session?: Session } {
  return memoize(summaries, record, () => {
    try {
      const session = Session.resume([...gamesIn(record)]);
      return { kind: kindOf(session.game, session.state.players), verdict: verdictText(session), session };
    } catch {
      return { kind: "Damaged", verdict: title };
    }
  });
}

export function whenText(time: Date): string {
  return time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

function store({ key, title, record, judged }: Omit<PastGame, "finished">): boolean {
  return writeStored(key, JSON.stringify({ version: 1, title, record, judged }));
}

/** Keeps all of some finished games, or none. Returns how many were new; nothing if there is no room for them. */
function saveFinishedGames(games: readonly { session: Session; finished: Date }[]): number | undefined {
  const records = new Set(pastGames().map(({ record }) => record));
  let size = sum([...records].map(({ length }) => length));
  const written: string[] = [];
  for (const { session, finished } of games) {
    const record = session.record();
    if (records.has(record)) continue;
    const time = new Date(finished);
    while (readStored(PREFIX + time.toISOString()) !== null) time.setTime(time.getTime() + 1);
    const [key, title] = [
      PREFIX + time.toISOString(),
      `${session.game.name}: ${verdictText(session)} ${whenText(time)}`,
    ];
    records.add(record);
    size += record.length;
    if (size > MAX_KEPT || !store({ key, title, record })) return void written.forEach(deletePastGame);
    written.push(key);
  }
  return written.length;
}

/** False if there is no room for it. */
export function keepFinished(session: Session): boolean {
  return saveFinishedGames([{ session, finished: new Date() }]) !== undefined;
}

export function savePerformances(game: PastGame, showings: PlayerPerformances): void {
  if (readStored(game.key) !== null) store({ ...game, judged: { by: REVISIONS.champion, showings } });
}

export function deletePastGame(key: string): void {
  localStorage.removeItem(key);
}

/** One record of all that can be read, the oldest first. The first line of each says when it was finished. */
export function exported(games: readonly PastGame[]): string {
  const stamped = ({ record, finished }: PastGame): string =>
    record.replace(/\}$/m, `,"finished":${JSON.stringify(finished)}}`);
  return games
    .filter((game) => summaryOf(game).session)
    .reverse()
    .map(stamped)
    .join("");
}

/** Adds the finished games of an export, or of saved games that were joined, and says so. If it throws, none is added. */
export function importGames(text: string): string {
  const saved: RecordedGame[][] = [];
  const refuseCut = (line: number): never => {
    throw new InputError(`it breaks off in line ${line}.`);
  };
  for (const recorded of gamesIn(text, refuseCut)) {
    if (recorded.session !== undefined || saved.length === 0) saved.push([]);
    saved[saved.length - 1].push(recorded);
  }
  const finished = saved.flatMap((rounds, at) => {
    const [session, stamp] = [withContext(`game ${at + 1}`, () => Session.resume(rounds)), rounds[0].finished];
    const time = stamp === undefined ? new Date() : new Date(String(stamp));
    if (Number.isNaN(time.getTime())) throw new InputError(`game ${at + 1}: finished is not a date.`);
    if (session.phase === "over") return { session, finished: time };
    if (stamp === undefined) return [];
    throw new InputError(`game ${at + 1} was finished, but its last lines are missing.`);
  });
  if (finished.length === 0) throw new InputError("it has no finished game. To play on, open it under New game.");
  const added = saveFinishedGames(finished);
  if (added === undefined) throw new InputError(`${storageFailureReason()}.`);
  const [known, open] = [finished.length - added, saved.length - finished.length];
  return [
    `Added ${pluralize(added, "game")}.`,
    known > 0 && `${pluralize(known, "was", "were")} here already.`,
    open > 0 && `${pluralize(open, "is", "are")} not finished, and left out.`,
  ]
    .filter(Boolean)
    .join(" ");
}
