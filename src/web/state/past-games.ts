// The finished games that the browser keeps. Each has a key of its own, so that two tabs never write over each other's.

import { InputError, withContext } from "../../base/errors.js";
import { memoize, sum } from "../../base/lists.js";
import { verdictText } from "../../coach/scoreboard.js";
import { Session } from "../../coach/session.js";
import type { GamePerformance } from "../../coach/strength.js";
import { REVISIONS } from "../../contract/built-in-names.js";
import { kindOf } from "../../games/game.js";
import { gamesIn, type RecordedGame } from "../../games/read-record.js";
import { withFirstLine } from "../../games/record.js";
import { pluralize } from "../../text/numbers.js";
import { finishTimeOf, GAME_KEY, hasStorage, readStored, storedKeys, writeStored } from "./storage.js";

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

/** The past game that an address names by its date. */
export function pastGameAt(time: string): PastGame | undefined {
  return pastGames().find(({ key }) => key === PREFIX + time);
}

const summaries = new Map<string, { kind: string; verdict: string; session?: Session }>();

/** What a kept game was, and how it ended. */
export function summaryOf({ record, title }: Pick<PastGame, "record" | "title">): {
  kind: string;
  verdict: string;
  session?: Session;
} {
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

/**
 * The past game that a session is, in whatever state: the one with its id, or else with its seed and its `finished` time
 * or its very moves. `isAlike` says that nothing has changed.
 */
export function keptCopyOf(
  session: Session,
  finished?: Date,
  games = pastGames(),
): (PastGame & { isAlike: boolean }) | undefined {
  const { id, seed } = session.setup;
  for (const game of games.filter(({ record }) => record.includes(JSON.stringify(seed)))) {
    // A record from an earlier release may be spelled otherwise, so both are written afresh.
    const kept = summaryOf(game).session;
    const isAlike = kept?.record() === session.record();
    const isSame = id ? kept?.setup.id === id : kept?.setup.seed === seed && Number(game.finished) === Number(finished);
    if (isAlike || isSame) return { ...game, isAlike };
  }
  return undefined;
}

/** Stores a finished game under a time, beside the `others`. Nothing comes back if there is no room for it. */
function storeAt(finished: Date, session: Session, others: readonly PastGame[]): PastGame | undefined {
  const title = `${session.game.name}: ${verdictText(session)} ${whenText(finished)}`;
  const game = { key: PREFIX + finished.toISOString(), title, record: session.record(), finished };
  const size = sum([game, ...others.filter(({ key }) => key !== game.key)].map(({ record }) => record.length));
  return size <= MAX_KEPT && store(game) ? game : undefined;
}

function freeTimeFrom(time: Date): Date {
  return readStored(PREFIX + time.toISOString()) === null ? time : freeTimeFrom(new Date(Number(time) + 1));
}

/**
 * Keeps a finished game, in its old place if it was `finished` before. One that has been forgotten since stays so. Gives its
 * date, or nothing if there is no room for it.
 */
export function keepFinished(session: Session, finished: Date | undefined): Date | undefined {
  const games = pastGames();
  const kept = keptCopyOf(session, finished, games);
  if (kept ? kept.isAlike : finished) return kept?.finished ?? finished;
  return storeAt(kept?.finished ?? freeTimeFrom(new Date()), session, games)?.finished;
}

export function savePerformances(game: PastGame, showings: PlayerPerformances): void {
  if (readStored(game.key) !== null) store({ ...game, judged: { by: REVISIONS.champion, showings } });
}

export function deletePastGame(key: string): void {
  localStorage.removeItem(key);
}

/** One record of all that can be read, the oldest first. The first line of each says when it was finished. */
export function exported(games: readonly PastGame[]): string {
  return games
    .filter((game) => summaryOf(game).session)
    .reverse()
    .map(({ record, finished }) => withFirstLine(record, { finished }))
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
  const read = saved.map((rounds, at) =>
    withContext(`game ${at + 1}`, () => ({ session: Session.resume(rounds), time: finishTimeOf(rounds[0]) })),
  );
  const cut = read.findIndex(({ session, time }) => time && session.phase !== "over");
  if (cut >= 0) throw new InputError(`game ${cut + 1} was finished, but its last lines are missing.`);
  const finished = read.filter(({ session }) => session.phase === "over");
  if (finished.length === 0) throw new InputError("it has no finished game. To play on, open it under New game.");
  const [games, added] = [pastGames(), [] as string[]];
  let differing = 0;
  for (const { session, time } of finished) {
    const kept = keptCopyOf(session, time, games);
    if (kept && !kept.isAlike) differing++;
    if (kept) continue;
    const game = storeAt(freeTimeFrom(time ?? new Date()), session, games);
    if (!game) {
      added.forEach(deletePastGame);
      throw new InputError(`${storageFailureReason()}.`);
    }
    games.push(game);
    added.push(game.key);
  }
  const [known, open] = [finished.length - added.length, saved.length - finished.length];
  return [
    `Added ${pluralize(added.length, "game")} to Past games.`,
    known > 0 && `${pluralize(known, "was", "were")} there already.`,
    differing > 0 && `The file has other scores for ${differing}. To take those, forget the game and import again.`,
    open > 0 && `${pluralize(open, "is", "are")} not finished, and left out.`,
  ]
    .filter(Boolean)
    .join(" ");
}
