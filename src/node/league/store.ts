// What a league's folder remembers. docs/formats.md describes the two files.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { EntrantTally } from "../../arena/game-tally.js";
import { InputError, option, quote, words } from "../../base/errors.js";
import { remembered, sum } from "../../base/lists.js";
import type { ProgressOptions } from "../../base/progress.js";
import type { GameSpec } from "../../games/game.js";
import { VERSION } from "../../generated/version.js";
import type { RunRequest } from "../../runs/request.js";
import { decodeText } from "../../text/json.js";
import { counted } from "../../text/numbers.js";
import { type Source, sha256 } from "../store/digest.js";
import { isFolder, readIfThere, readInput } from "../store/files.js";
import { appendWhole, writeWhole } from "../store/write.js";

const FORMAT = "dice-caddie-league";
const FORMAT_VERSION = 1;
export const [SETTINGS_FILE, GAMES_FILE, DAMAGED_FILE] = ["league.json", "league-games.jsonl", "league-games.damaged"];
const MOST_MEGABYTES = 2000;
/** Each line of the games is `{"sha256":"…","data":…}`. */
const SEALED_LINE = /^\{"sha256":"(\w{16})","data":(.*)\}$/s;

export interface LeagueSettings {
  game: GameSpec;
  /** The scorecard file as it was typed, if the game is from one. */
  card?: string;
  seed: string;
  /** The last list, and the folder in which it was typed, as a path from the league's own. */
  strategies: readonly string[];
  typedIn: string;
  flags: {
    games: number;
    players?: number;
    adjustLuck: boolean;
    python?: string;
    sandbox?: string;
  } & RunRequest<unknown>["limits"];
  /** How the last call that finished left the entrants that play, and the size of their tables. */
  ranking: { strategy: string; id: string; rank: number; seats: number }[];
}

export type StoredFault = { cause: string; position: unknown };

/** One way that some code has been seen to play. `id` is what its games are kept under. */
export interface Version {
  type: "version";
  build: string;
  id: string;
  /** Of its trial, and the release that played that. */
  release: string;
  sets: number;
  moves: string;
  secondsPerSet: number;
  /** Set if it does not play the same way twice. Its files alone then tell whether it has changed. */
  varies?: true;
}

/** Why some code was benched. It holds while the `limits` on time and the `sources` stay as they were. */
export interface Benching {
  type: "benched";
  code: string;
  limits: number[];
  sources: Source[];
  /** What its strategy calls itself. */
  own?: string;
  reason: string;
  faults: StoredFault[];
  /** Set if that was for forfeiting its first games. */
  forfeits?: true;
}

/** What can be told of a table's games without reading their tallies. Lists follow `ids`. */
export interface TableHead {
  type: "table";
  ids: string[];
  /** They are its first so many sets. */
  sets: number;
  /** Set if more were being played. It goes once they are stored. */
  partial?: true;
  /** The revision of the counting of luck, if that was measured. */
  luck?: number;
  /** If any games were lost on time: how many, and the limit in seconds. */
  late?: { timeouts: number[]; timeout: number };
}

export type StoredTable = TableHead & { tallies: EntrantTally[]; faults: StoredFault[][]; seconds: number[] };
type Stored = Version | Benching | StoredTable;
/** `serial` counts the saves. */
type Saved = LeagueSettings & { serial: number };

function sealSettings(league: Saved, indent?: number): string {
  const head = { format: FORMAT, formatVersion: FORMAT_VERSION, version: VERSION };
  return JSON.stringify({ ...head, sha256: sha256(JSON.stringify(league)), league }, null, indent);
}

/** Nothing if they are damaged. */
function openSettings(text: string, folder: string): Saved | undefined {
  let file: Record<string, unknown>;
  try {
    file = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (file?.format !== FORMAT) return undefined;
  if (Number(file.formatVersion) > FORMAT_VERSION)
    throw new InputError(
      `${folder} was written by version ${quote(file.version)} of dice-caddie, whose format this one, ${VERSION}, does not know. Upgrade dice-caddie.`,
    );
  return file.sha256 === sha256(JSON.stringify(file.league) ?? "") ? (file.league as Saved) : undefined;
}

/** Line by line, since the whole may be too long for a string. */
function linesOf(bytes: Buffer): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(10, start);
    if (end < 0) end = bytes.length;
    lines.push(bytes.toString("utf8", start, end).trim());
  }
  return lines;
}

/** Between two, who is named first makes no difference. At a larger table, the seating follows from the order. */
const keyOf = (ids: readonly string[]): string => (ids.length === 2 ? [...ids].sort() : ids).join();

/** What is held of a line. A table's tallies stay in its text until they are wanted. */
type Line = { text: string; head: Version | Benching | TableHead };

export class LeagueStore {
  /** As the last call left them. A new league has none, and nor has one that has lost both copies. */
  settings: Saved | undefined;
  private readonly folder: string;
  private readonly isNew: boolean;
  /** The copy of the settings in each file, if it is sound. */
  private readonly copies: (Saved | undefined)[];
  private unread: string[];
  /** By a table's key, a version's build, or a benching's code. The newest is last. */
  private readonly lines = new Map<string, Line[]>();
  /** Goes into each line's checksum, so that no other league's games can pass for this one's. */
  private salt = "";
  /** The characters in the file of games that are no longer needed. */
  private stale = 0;
  private unsaved = false;

  /** Reads a folder, which need not exist. Nothing is written yet. */
  constructor(folder: string, force: boolean | undefined) {
    const [first, games] = [readIfThere(join(folder, SETTINGS_FILE)), join(folder, GAMES_FILE)];
    this.folder = folder;
    this.unread = existsSync(games) ? linesOf(readInput("league's games", games, MOST_MEGABYTES)) : [];
    const inGames = this.unread.map((line) => (line.startsWith('{"format"') ? openSettings(line, folder) : undefined));
    this.copies = [first && openSettings(decodeText(first), folder), inGames.findLast(Boolean)];
    this.settings = this.copies[0] ?? this.copies[1];
    this.isNew = !this.settings && !existsSync(games);
    this.stale = sum(this.unread.map((line, at) => (inGames[at] ? line.length : 0)));
    this.unread = this.unread.map((line, at) => (inGames[at] ? "" : line));
    const other = this.isNew && isFolder(folder) && readdirSync(folder).find((name) => !name.startsWith("."));
    if (other && !force)
      throw new InputError(
        words`${folder} is not a league, and has other files in it, such as ${other}. Choose a new or empty folder, or add ${option("force")} to use it anyway.`,
      );
  }

  /** Takes up the games that were played with this game and seed, names any damage and mends it, and saves the settings. */
  begin(settings: LeagueSettings, { onNote }: ProgressOptions): void {
    this.salt = JSON.stringify([settings.game, settings.seed]);
    const damaged: number[] = [];
    for (const [at, text] of this.unread.entries()) {
      const [, checksum, data] = SEALED_LINE.exec(text) ?? [];
      if (data !== undefined && checksum === this.checksumOf(data)) this.hold(JSON.parse(data), text);
      else if (text !== "") damaged.push(at);
    }
    const [settingsPath, gamesPath, aside] = [SETTINGS_FILE, GAMES_FILE, DAMAGED_FILE].map((name) =>
      join(this.folder, name),
    );
    const [own, copy] = this.copies;
    const cutShort = !this.isNew && (copy?.serial ?? 0) < (own?.serial ?? 1);
    if (!own && !this.isNew) onNote?.(`${settingsPath} is damaged or missing, so it is written again.`);
    if (damaged.length > 0) {
      appendWhole(aside, damaged.map((at) => `${this.unread[at]}\n`).join(""));
      const where = `line ${damaged[0] + 1}${damaged.length > 1 ? ` and ${counted(damaged.length - 1, "other")}` : ""}`;
      onNote?.(
        `${gamesPath} is damaged at ${where}. What was lost is played again, and the damage is kept in ${aside}.`,
      );
    } else if (cutShort)
      onNote?.(`${gamesPath} is damaged: it is cut short or missing. What was lost is played again.`);
    this.unread = [];
    this.unsaved = !own || cutShort || damaged.length > 0;
    if (this.unsaved) this.stale = Number.POSITIVE_INFINITY;
    this.save(settings);
  }

  /** Writes the settings to both files, unless nothing has changed. Lines that are no longer needed go when they are many. */
  save(settings: LeagueSettings): void {
    const serial = this.settings?.serial ?? 0;
    if (!this.unsaved && JSON.stringify({ ...settings, serial }) === JSON.stringify(this.settings)) return;
    const saved = { ...settings, serial: serial + 1 };
    const [copy, path] = [`${sealSettings(saved)}\n`, join(this.folder, GAMES_FILE)];
    const texts = [...this.lines.values()].flatMap((lines) => lines.map(({ text }) => text));
    if (this.stale > sum(texts.map(({ length }) => length)) / 8) {
      // First, where a file that is cut short still has them, and last, to show that it is whole.
      const first = `${sealSettings({ ...saved, serial: 0 })}\n`;
      writeWhole(
        path,
        Buffer.concat([first, ...texts.map((text) => `${text}\n`), copy].map((text) => Buffer.from(text))),
      );
      this.stale = 0;
    } else appendWhole(path, copy);
    writeWhole(join(this.folder, SETTINGS_FILE), `${sealSettings(saved, 2)}\n`);
    [this.settings, this.unsaved] = [saved, false];
  }

  private checksumOf(data: string): string {
    return sha256(this.salt + data).slice(0, 16);
  }

  private hold(stored: Stored, text: string): void {
    const { tallies: _, faults: __, seconds: ___, ...table } = stored as StoredTable;
    const head = stored.type === "table" ? table : stored;
    const key = head.type === "table" ? keyOf(head.ids) : head.type === "version" ? head.build : head.code;
    const lines = remembered(this.lines, `${head.type} ${key}`, () => []);
    const outgrown = lines.findIndex(
      ({ head: old }) => old.type === "table" && old.partial && old.sets < table.sets && old.luck === table.luck,
    );
    if (outgrown >= 0) this.stale += lines.splice(outgrown, 1)[0].text.length;
    lines.push({ text, head });
  }

  /** It is in the file when this returns, so a league that is killed loses only what was being played. */
  add(stored: Stored): void {
    const data = JSON.stringify(stored);
    const text = `{"sha256":"${this.checksumOf(data)}","data":${data}}`;
    appendWhole(join(this.folder, GAMES_FILE), `${text}\n`);
    this.hold(stored, text);
    this.unsaved = true;
  }

  private heads<Head>(type: Stored["type"], key: string): Head[] {
    return (this.lines.get(`${type} ${key}`) ?? []).map(({ head }) => head as Head);
  }

  versions(build: string): Version[] {
    return this.heads("version", build);
  }

  benchings(code: string): Benching[] {
    return this.heads("benched", code);
  }

  tables(ids: readonly string[]): TableHead[] {
    return this.heads("table", keyOf(ids));
  }

  /** The whole of one of those, as a copy of its own. */
  read(head: TableHead): StoredTable {
    const line = this.lines.get(`table ${keyOf(head.ids)}`)?.find((held) => held.head === head);
    return JSON.parse(line?.text as string).data;
  }
}
