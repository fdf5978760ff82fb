// What a run or a league has done so far. docs/formats.md describes the files.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, quote } from "../base/errors.js";
import { memoize, sum } from "../base/lists.js";
import type { ProgressOptions } from "../base/progress.js";
import { sha256 } from "../files/digest.js";
import { readIfThere, readInput } from "../files/files.js";
import { appendWhole, writeAtomic } from "../files/write.js";
import { VERSION } from "../generated/version.js";
import { decodeText } from "../text/json.js";
import { pluralize } from "../text/numbers.js";

export interface JournalFormat {
  id: string;
  version: number;
  /** The field of the header's file that holds the header. */
  field: string;
  /** The header; the entries, with copies of the header among them; and any lines that were found damaged. */
  files: readonly [header: string, entries: string, damaged: string];
  /** Whether to wait for the disk when a file is replaced. */
  durable: boolean;
}

/** What the journal needs of an entry, which is found by its type and key. A `partial` one is dropped when a later one there has more `done`. */
export type JournalEntry = { type: string; key: string; done?: number; partial?: boolean };

/** A header as it was found, with the release that wrote it. `serial` counts the saves, which shows a file that is cut short. */
type SavedHeader<Header> = { header: Header; serial: number; release: string };

/** An entry stays as text until it is wanted, since a league's history may be far larger than what one call needs. */
type JournalLine = Pick<JournalEntry, "done" | "partial"> & { text: string };

const MAX_MEGABYTES = 2000;
/** While entries are added, the file is not compacted for fewer obsolete characters than this. */
const MIN_COMPACTION_CHARS = 2 ** 20;
/** As the count of obsolete characters, this has the next save write the whole file afresh. */
const REWRITE = Number.POSITIVE_INFINITY;
const CHECKSUMMED_LINE = /^\{"sha256":"(\w{16})","data":(.*)\}$/s;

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

/** A header, and a list of entries that only grows. Each has a checksum, so damage loses only the entries that it touches. */
export class Journal<Header extends object = object> {
  /** Without a folder, it is kept in memory alone. */
  readonly folder: string | undefined;
  /** Whether either of its files was there. */
  found = false;
  /** The header as it was last saved, unless both copies are lost. */
  saved: SavedHeader<Header> | undefined;
  private readonly format: JournalFormat;
  private readonly paths: string[];
  private readonly lines = new Map<string, JournalLine[]>();
  /** The header in its own file, and the last sound copy among the entries. */
  private copies: (SavedHeader<Header> | undefined)[] = [];
  private unread: string[] = [];
  /** Goes into each checksum, so that no other journal's entries can pass for this one's. */
  private salt = "";
  /** The characters in the file that are still needed, and those that are not. */
  private size = { live: 0, obsolete: REWRITE };
  private changed = true;

  constructor(format: JournalFormat, folder: string | undefined) {
    this.format = format;
    this.folder = folder;
    this.paths = format.files.map((name) => join(folder ?? "", name));
  }

  /** Reads what the folder has. Nothing is written until `open`. */
  read(): this {
    const [header, entries] = [readIfThere(this.paths[0]), existsSync(this.paths[1])];
    const bytes = entries ? readInput("journal", this.paths[1], MAX_MEGABYTES) : undefined;
    const lines = bytes ? linesOf(bytes) : [];
    const copies = lines.map((line) => (line.startsWith('{"format"') ? this.parseHeader(line) : undefined));
    this.found = header !== undefined || entries;
    this.copies = [header && this.parseHeader(decodeText(header)), copies.findLast(Boolean)];
    this.saved = this.copies[0] ?? this.copies[1];
    this.unread = lines.map((line, at) => (copies[at] ? "" : line));
    // A file that has lost its last newline is written afresh, since nothing can be added to it.
    if (bytes?.at(-1) === 10) this.size.obsolete = sum(lines.map((line, at) => (copies[at] ? line.length : 0)));
    return this;
  }

  /** Undefined for a header that is damaged. One from a later format is refused. */
  private parseHeader(text: string): SavedHeader<Header> | undefined {
    let file: Record<string, unknown>;
    try {
      file = JSON.parse(text);
    } catch {
      return undefined;
    }
    const { id, version, field } = this.format;
    if (file?.format !== id) return undefined;
    if (Number(file.formatVersion) > version)
      throw new InputError(
        `${this.folder} was written by version ${quote(file.version)} of dice-caddie, whose format this one, ${VERSION}, does not know. Upgrade dice-caddie.`,
      );
    if (file.sha256 !== sha256(JSON.stringify(file[field]) ?? "")) return undefined;
    const { serial, ...header } = file[field] as { serial: number };
    return { header: header as Header, serial, release: String(file.version) };
  }

  private formatHeader(serial: number | undefined, indent?: number): string {
    const { id, version, field } = this.format;
    const header = { ...this.saved?.header, serial };
    const head = { format: id, formatVersion: version, version: VERSION, sha256: sha256(JSON.stringify(header)) };
    return `${JSON.stringify({ ...head, [field]: header }, null, indent)}\n`;
  }

  /** Takes up the entries that were read, reports and mends any damage, and saves the header. `migrate` reads an entry with no key. */
  open(header: Header, salt: string, { onNote }: ProgressOptions, migrate?: (old: never) => JournalEntry[]): void {
    const [headerPath, entriesPath, damagedPath] = this.paths;
    const [own, copy] = this.copies;
    const damaged: number[] = [];
    this.salt = salt;
    for (const [at, text] of this.unread.entries()) {
      const [, checksum, data] = CHECKSUMMED_LINE.exec(text) ?? [];
      const entry = data !== undefined && checksum === this.checksumOf(data) ? JSON.parse(data) : undefined;
      if (entry?.key !== undefined) this.index(entry, text);
      else if (entry)
        for (const migrated of migrate?.(entry as never) ?? []) this.index(migrated, this.formatEntry(migrated));
      else if (text !== "") damaged.push(at);
    }
    const cutShort = this.found && (copy?.serial ?? 0) < (own?.serial ?? 1);
    if (this.found && !own) onNote?.(`${headerPath} is damaged or missing, so it is written again.`);
    if (damaged.length > 0) {
      appendWhole(damagedPath, damaged.map((at) => `${this.unread[at]}\n`).join(""));
      const where = `line ${damaged[0] + 1}${damaged.length > 1 ? ` and ${pluralize(damaged.length - 1, "other")}` : ""}`;
      onNote?.(
        `${entriesPath} is damaged at ${where}. What was lost is played again, and the damage is kept in ${damagedPath}.`,
      );
    } else if (cutShort)
      onNote?.(`${entriesPath} is damaged: it is cut short or missing. What was lost is played again.`);
    this.unread = [];
    if (!own || own.release !== VERSION || cutShort || damaged.length > 0) this.size.obsolete = REWRITE;
    this.changed = this.size.obsolete === REWRITE;
    this.saveHeader(header);
  }

  /** Writes the header to both files, unless neither it nor the entries have changed. */
  saveHeader(header: Header): void {
    if (!this.folder || (!this.changed && JSON.stringify(header) === JSON.stringify(this.saved?.header))) return;
    const serial = (this.saved?.serial ?? 0) + 1;
    this.saved = { header, serial, release: VERSION };
    if (this.size.obsolete > this.size.live / 8) this.compact();
    else appendWhole(this.paths[1], this.formatHeader(serial));
    writeAtomic(this.paths[0], this.formatHeader(serial, 2), this.format.durable);
    this.changed = false;
  }

  /** Writes the entries afresh. The header comes first, where a file that is cut short still has it, and last, to show that it is whole. */
  private compact(): void {
    const entries = [...this.lines.values()].flat().map(({ text }) => Buffer.from(`${text}\n`));
    const pieces = [this.formatHeader(0), Buffer.concat(entries), this.formatHeader(this.saved?.serial)];
    writeAtomic(this.paths[1], { pieces }, this.format.durable);
    this.size.obsolete = 0;
  }

  private checksumOf(data: string): string {
    return sha256(this.salt + data).slice(0, 16);
  }

  private formatEntry(entry: JournalEntry): string {
    const data = JSON.stringify(entry);
    return `{"sha256":"${this.checksumOf(data)}","data":${data}}`;
  }

  private index({ type, key, done = 0, partial }: JournalEntry, text: string): void {
    const lines = memoize(this.lines, `${type} ${key}`, () => []);
    const superseded = lines.findIndex((old) => old.partial && Number(old.done) < done);
    const dropped = superseded < 0 ? 0 : lines.splice(superseded, 1)[0].text.length;
    this.size = { live: this.size.live + text.length - dropped, obsolete: this.size.obsolete + dropped };
    lines.push({ text, done, partial });
  }

  /** The entry is in the file when this returns. */
  add<Entry extends JournalEntry>(entry: Entry): void {
    const text = this.formatEntry(entry);
    if (this.folder) appendWhole(this.paths[1], `${text}\n`);
    this.index(entry, text);
    this.changed = true;
    if (this.folder && this.size.obsolete > Math.max(4 * this.size.live, MIN_COMPACTION_CHARS)) this.compact();
  }

  /** Fresh copies of the entries under a type and a key, the newest last. */
  find<Entry>(type: string, key: string): Entry[] {
    return (this.lines.get(`${type} ${key}`) ?? []).map(({ text }) => JSON.parse(text).data);
  }

  has(type: string): boolean {
    return [...this.lines.keys()].some((key) => key.startsWith(`${type} `));
  }

  remove(): void {
    for (const path of this.folder ? this.paths : []) rmSync(path, { force: true });
  }
}
