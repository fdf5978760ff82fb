// Which of a league's entrants can play, and under which version.

import type { EntrantTally } from "../../arena/game-tally.js";
import type { GameCell } from "../../arena/games.js";
import { type Blame, blameOf, printable } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { chooseNames, nameCandidates } from "../../bots/names.js";
import { digestOf, type FileDigest } from "../../files/digest.js";
import { isFile } from "../../files/files.js";
import { VERSION } from "../../generated/version.js";
import type { StoredFault } from "../../runner/job.js";
import { startProgram } from "../../runner/pool/lineup-loader.js";
import type { Runner } from "../../runner/runner.js";
import { identifyVersion, TrackedEntrant } from "../../runner/versions.js";
import { numberCopies } from "../../text/names.js";
import { pluralize } from "../../text/numbers.js";
import { type Benching, benchingKey, codeKey, diceLabelOf, type LeagueVersion } from "./entries.js";
import type { League } from "./settings.js";
import { FIRST_GAMES, playTrial, sparringChunk, type Trial } from "./trial.js";
import { versionsFrom1 } from "./version-1.js";

export const SPARRING_PARTNER = "greedy";

/** `at` is its place in the lineup. One that plays has an `id`, which its games are kept under, and a label for its dice. */
export type NamedEntrant = { at: number; name: string; id?: string; diceLabel?: string; benched?: Benching };

type BenchingDetails = { faults?: StoredFault[]; lasting?: boolean; forfeits?: true };

/** Entrants share threads, so one that is blamed for these is only a suspect until it does the same alone. */
export const isSharedThreadFailure = ({ kind }: Blame): boolean => kind === "memory" || kind === "crash";

const compareStrings = (a: string, b: string): number => Number(a > b) - Number(a < b);

export class LeagueEntrants {
  private readonly league: League;
  private readonly runner: Runner;
  private readonly limits: number[];
  /** By each entrant's place: why it is benched, what its strategy calls itself, and how often its files have changed in this call. */
  private readonly benched: (Benching | undefined)[] = [];
  private readonly ownNames: (string | undefined)[] = [];
  private readonly changes: number[] = [];

  constructor(league: League, runner: Runner) {
    const { timeout, startup, maxTimeouts } = league.work;
    [this.league, this.runner, this.limits] = [league, runner, [timeout, startup, maxTimeouts]];
  }

  /** Where an entrant meets the sparring partners, who come after all the entrants in the lineup. */
  sparringCell(at: number): GameCell {
    const { entrants, seats } = this.league;
    return { entrants: [at, ...range(seats - 1).map((seat) => entrants.length + seat)], seats };
  }

  /** A `lasting` benching is stored, and holds until the entrant's code changes. That is for faults that take long to find. */
  private bench(at: number, why: string, { faults = [], lasting, forfeits }: BenchingDetails = {}): void {
    const { fingerprint } = this.runner.entrants[at];
    const reason = fingerprint.publishable(why.endsWith(".") ? why : `${why}.`);
    const shown = faults.map(({ cause, position }) => ({ cause: fingerprint.publishable(cause), position }));
    const stored = { key: benchingKey(fingerprint, this.league.seats), limits: this.limits, files: fingerprint.files };
    this.benched[at] = { type: "benched", ...stored, own: this.ownNames[at], reason, faults: shown, forfeits };
    this.runner.entrants[at].version = undefined;
    if (lasting) this.league.work.onNote?.(`${fingerprint.entrant.text} is benched: it ${reason}`);
    if (lasting && !fingerprint.isOutdated()) this.runner.journal.add(this.benched[at]);
  }

  benchFor(at: number, { kind, reason, fault }: Blame): void {
    const { timeout, maxTimeouts } = this.league.work;
    const often = maxTimeouts === 0 ? "" : ` in more than ${pluralize(maxTimeouts, "game")}`;
    const why = kind === "slow" ? `${reason}: a decision took longer than ${timeout} s${often}` : reason;
    this.bench(at, why, { faults: fault && [fault], lasting: kind !== "broken" });
  }

  /** Reads afresh those whose files have been saved over, and says if there were any. One that keeps changing is benched for this call. */
  rereadChanged(): boolean {
    const { entrants } = this.runner;
    const changed = [...entrants.keys()].filter((at) => entrants[at].version && entrants[at].fingerprint.isOutdated());
    for (const at of changed) {
      entrants[at] = new TrackedEntrant(this.league.entrants[at]);
      this.changes[at] = (this.changes[at] ?? 0) + 1;
      if (this.changes[at] > 2) this.bench(at, "keeps changing while the league is played");
      else
        this.league.work.onNote?.(
          `${this.league.entrants[at].text} has just changed, so the league goes on with its new code.`,
        );
    }
    return changed.length > 0;
  }

  /** Gives an entrant its version, or benches it. It is loaded only if that takes a trial. */
  private async admit(at: number): Promise<void> {
    const { runner, league } = this;
    const tracked = runner.entrants[at];
    const { fingerprint } = tracked;
    const key = codeKey(fingerprint, league.seats);
    const isUnchanged = ({ files }: { files: FileDigest[] }): boolean => !fingerprint.changedAmong(files);
    if (fingerprint.entrant.kind === "built-in") {
      const id = digestOf(key, [...fingerprint.digests.values()], null);
      return tracked.adopt({ type: "version", key, id, files: [], moves: "" });
    }
    if (!fingerprint.named.every(isFile)) return this.bench(at, "cannot be loaded: its file is gone");
    if (fingerprint.refusal) return this.bench(at, `cannot be loaded: ${fingerprint.refusal}`);
    const benching = runner.journal
      .find<Benching>("benched", benchingKey(fingerprint, league.seats))
      .findLast((old) => old.limits.join() === this.limits.join() && isUnchanged(old));
    if (benching && !(benching.forfeits && (await this.hasStoppedForfeiting(at)))) {
      [this.ownNames[at], this.benched[at]] = [benching.own, benching];
      return;
    }
    // A version is stored again when it is found to use more files.
    const stored = [
      ...new Map(runner.journal.find<LeagueVersion>("version", key).map((old) => [old.id, old])).values(),
    ];
    const last = stored.findLast(isUnchanged);
    const isSure = fingerprint.entrant.access === "confined" ? last?.confined : last?.selfContained;
    if (!isSure || last?.release !== VERSION) return this.tryOut(at, key, stored);
    this.ownNames[at] = last.own;
    tracked.adopt(last);
  }

  /** What made it forfeit may lie outside its files, so it gets one set to show that this is mended. */
  private async hasStoppedForfeiting(at: number): Promise<boolean> {
    await this.runner.load(at);
    const [{ tally }] = await this.runner.playHere(sparringChunk(this.sparringCell(at), 0, 1));
    return (tally as EntrantTally[])[0].faults < this.league.seats;
  }

  /** Finds out by its play which version an entrant is. `stored` are those that its code has had. */
  private async tryOut(at: number, key: string, stored: LeagueVersion[]): Promise<void> {
    const { runner, league } = this;
    const [tracked, { pool, journal }] = [runner.entrants[at], runner];
    const { fingerprint } = tracked;
    const loaded = await runner.load(at);
    const { name: own, selfContained } = loaded;
    this.ownNames[at] = own;
    await startProgram(pool, at, league.settings.seed);
    const atStart = fingerprint.include(pool.fileUseOf(at)).files;
    const lists = (files: readonly FileDigest[], { path }: FileDigest): boolean =>
      files.some((file) => file.path === path);
    const confined = fingerprint.entrant.access === "confined";
    const fits = (files: readonly FileDigest[]): boolean =>
      confined ? files.length === atStart.length : atStart.every((file) => lists(files, file));
    const known = [
      ...versionsFrom1(journal, fingerprint, league.seats, loaded).filter(({ id }) =>
        stored.every((old) => old.id !== id),
      ),
      ...stored.filter(({ files }) => !fingerprint.changedAmong(files) && fits(files)),
    ];
    const oldDice = known.length > 0 && !known.at(-1)?.diceLabel ? range(league.seats) : undefined;
    const { version, trial, varies } = await identifyVersion(known, async (first?: Trial) => {
      pool.timeouts[at] = 0;
      if (first && (first.forfeitedAll || ((confined || selfContained) && known.length === 0))) return first;
      return playTrial(runner, league.game, this.sparringCell(at), first?.sets ?? known.at(-1)?.sets, oldDice);
    });
    const { sets, moves, secondsPerSet, faults } = trial;
    const { files } = fingerprint.include(pool.fileUseOf(at));
    if (trial.forfeitedAll)
      return this.bench(at, `forfeited each of its first ${FIRST_GAMES} games: it ${faults[0].cause}`, {
        faults,
        lasting: true,
        forfeits: true,
      });
    if (varies && !version?.varies && !confined)
      league.work.onNote?.(
        `${fingerprint.entrant.text} does not play the same way twice, so a change in it is noticed by its files alone.`,
      );
    // A file that is read only after the trial may be all that has changed, and the new id must not come out as the old one.
    for (const old of version || confined ? [] : stored)
      fingerprint.includeStored(old.files.filter((file) => !lists(files, file)));
    const id = version?.id ?? digestOf(key, varies || moves, fingerprint.files);
    const measured = {
      sets,
      moves,
      secondsPerSet,
      files: [],
      diceLabel: oldDice ? undefined : diceLabelOf(fingerprint),
      ...version,
    };
    const found: LeagueVersion = {
      ...measured,
      type: "version",
      key,
      id,
      own,
      selfContained,
      confined: confined || version?.confined,
      release: VERSION,
      varies: varies || version?.varies,
    };
    tracked.adopt(found);
    if (!fingerprint.isOutdated()) tracked.save(journal, pool.fileUseOf(at));
  }

  private waiting(): number[] {
    return range(this.league.entrants.length).filter((at) => !this.runner.entrants[at].version && !this.benched[at]);
  }

  /** Admits some entrants, a few at a time. Returns those that were cut off because the pool broke. */
  private async admitSome(waiting: number[]): Promise<number[]> {
    const { runner, league } = this;
    const cutOff: number[] = [];
    const takeInTurn = async (): Promise<void> => {
      while (waiting.length > 0 && cutOff.length === 0) {
        const at = waiting.shift() as number;
        await this.admit(at).catch((error) => {
          const blame = blameOf(error);
          runner.entrants[at].fingerprint.include(runner.pool.fileUseOf(at));
          if (!runner.pool.failure && blame?.entrants[0] === at) return this.benchFor(at, blame);
          runner.pool.fail(error);
          cutOff.push(at);
        });
        const total = league.entrants.length;
        league.work.onProgress?.({ unit: "entrants", done: total - this.waiting().length, total });
      }
    };
    await Promise.all(range(league.work.workers).map(takeInTurn));
    return cutOff;
  }

  /** Tries each entrant that is neither playing nor benched yet. If the pool breaks, those that were being tried are tried alone. */
  async admitAll(): Promise<void> {
    const suspects: number[] = [];
    this.runner.lineup.judged = false;
    while (this.waiting().length > 0) {
      const alone = suspects.shift();
      const cutOff = await this.admitSome(alone === undefined ? this.waiting() : [alone]);
      const failure = cutOff.length > 0 ? this.runner.pool.failure : undefined;
      const blame = blameOf(failure);
      if (failure && !blame) throw failure;
      if (blame && isSharedThreadFailure(blame) && alone === undefined) suspects.push(...cutOff);
      else if (blame) this.benchFor(alone ?? blame.entrants[0], blame);
      if (failure || suspects.length > 0) await this.runner.closePool();
    }
  }

  /** The entrants in the order of their names, which do not depend on how they were listed. */
  named(): NamedEntrant[] {
    const { entrants, seats } = this.league;
    const tracked = this.runner.entrants;
    const candidates = entrants.map((entrant, at) =>
      nameCandidates(entrant, this.ownNames[at], (name) => tracked[at].fingerprint.publishable(name)),
    );
    const chosen = chooseNames(candidates)
      .map((choice, at) => ({ ...choice, at, key: codeKey(tracked[at].fingerprint, seats) }))
      .sort((a, b) => b.priority - a.priority || compareStrings(a.name, b.name) || compareStrings(a.key, b.key));
    const named = numberCopies(chosen.map(({ name }) => printable(name)))
      .map((name, place): NamedEntrant => ({ name, at: chosen[place].at, benched: this.benched[chosen[place].at] }))
      .sort((a, b) => compareStrings(a.name, b.name));
    // The same code may be entered twice. Each copy then has games of its own.
    const playing = named.filter(({ benched }) => !benched);
    const versions = playing.map(({ at }) => tracked[at].version as LeagueVersion);
    const labels = numberCopies(versions.map(({ id, diceLabel = id }) => diceLabel));
    for (const [place, id] of numberCopies(versions.map(({ id }) => id)).entries())
      Object.assign(playing[place], { id, diceLabel: labels[place] });
    return named;
  }
}
