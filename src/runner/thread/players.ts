import { TurnArena } from "../../arena/turns.js";
import { InputError, messageOf, RunError } from "../../base/errors.js";
import { beginLoading, endDecision } from "../../base/heartbeat.js";
import { lazily } from "../../base/lists.js";
import type { Entrant } from "../../bots/entrant.js";
import { GlobalIsolation } from "../../bots/global-isolation.js";
import { LoadError, loadStrategy } from "../../bots/load-strategy.js";
import { CachedPolicyPlayer } from "../../contract/cached-policy-player.js";
import { blameForSlowness, describeFault, Fault } from "../../contract/fault.js";
import { playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import { preparationFor } from "../../contract/preparation.js";
import type { Preparation, Strategy } from "../../contract/strategy.js";
import { Random } from "../../dice/random.js";
import { EVALUATORS } from "../../equity/evaluators.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { MAX_FILE_MEGABYTES, pathFrom, readInput } from "../../files/files.js";
import { type Game, gameOf, objectiveOf, requireCard, whilePlaying } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { CardViews } from "../../games/scorecard/card-view.js";
import { setRandomStream } from "../../games/strategy-random.js";
import { playingSolver } from "../../solver/lane-solver.js";
import { fitsPolicyCache, PolicyCache } from "../../solver/policy-cache.js";
import type { TargetTable } from "../../solver/targets.js";
import { CardValues } from "../../solver/whole-card.js";
import { policyCacheBytes } from "./memory.js";
import { MissingProgram, ProgramPlayer } from "./program-player.js";
import { fileReporter, prepareThread, setContest } from "./setup.js";
import type { ThreadContext } from "./thread.js";
import { tuneV8 } from "./v8-flags.js";

export interface LoadedEntrant {
  /** What its strategy calls itself. A program has no say. */
  name?: string;
  notes: string[];
  /** The files that it imported, and then those that it read in `prepare`. */
  files: string[];
  /** Set if its play can depend on nothing but those files and this release. */
  selfContained?: boolean;
}

/** A part of the lineup that a `prepare` has asked for, and that is still to be worked out. */
export type MissingTable = "solved" | "chances";

/** Options to lay over an entrant's own. */
type OptionOverrides = Record<string, number>;

/** The thread's players for its lineup, which are kept from one task to the next. */
export function playersOn(thread: ThreadContext): Players {
  const { game, digest, singleHole, weights, contest = false } = thread.lineup;
  thread.cached(["flags"], tuneV8);
  thread.cached(["setup"], prepareThread);
  setContest(contest);
  return thread.cached(["players", game, digest, singleHole, weights], () => new Players(thread));
}

/** The strategies that a thread has loaded and prepared, and its judge. */
export class Players {
  readonly game: Game;
  readonly turns: TurnArena;
  judge: Judge | undefined;
  meter: LuckMeter | undefined;
  private readonly thread: ThreadContext;
  private readonly players: { plain: Player; fast: Player }[] = [];
  /** The entrants take turns, so they share one. */
  private readonly solver = lazily(() => playingSolver(this.game));
  /** Every `max-points` here reads the same one. */
  private policyCache: PolicyCache | undefined;
  /** For each entrant that is loaded, the options that were laid over its own. */
  private readonly changes: string[] = [];
  private readonly isolation: GlobalIsolation | undefined;

  constructor(thread: ThreadContext) {
    this.thread = thread;
    this.game = gameOf(thread.lineup.game);
    this.turns = new TurnArena(this.game, this.player);
    this.isolation = thread.lineup.entrants.some(({ kind }) => kind === "file") ? new GlobalIsolation() : undefined;
  }

  /** An entrant that is asked every question. */
  readonly player = (entrant: number): Player => this.players[entrant].plain;
  /** An entrant's player for playing many games, which memoizes its answers. */
  readonly fastPlayer = (entrant: number): Player => this.players[entrant].fast;

  /** Does some work with these entrants ready, the first with `options`. A fault that gets out of it ends the run. */
  async playing<T>(
    entrants: readonly number[],
    work: (players: Players) => T,
    options: OptionOverrides = {},
  ): Promise<T> {
    const result = await this.playingOnce(entrants, work, options);
    if (!this.isolation?.isolateChanges()) return result;
    // They may have shared a global meanwhile, so they start afresh now that they cannot.
    for (const entrant of entrants) this.changes[entrant] = "";
    return this.playingOnce(entrants, work, options).finally(() => this.isolation?.isolateChanges());
  }

  private async playingOnce<T>(
    entrants: readonly number[],
    work: (players: Players) => T,
    options: OptionOverrides,
  ): Promise<T> {
    const { judged, names } = this.thread.lineup;
    for (const entrant of judged ? [...entrants, names.length] : entrants) {
      const changes = entrant === entrants[0] ? options : {};
      if (this.changes[entrant] === JSON.stringify(changes) || typeof (await this.load(entrant, changes)) !== "string")
        continue;
      const reason = "asked for the solved card on one thread only. Make its prepare the same every time.";
      throw new RunError(`${names[entrant]} ${reason}`, { blame: { kind: "broken", entrants: [entrant], reason } });
    }
    try {
      return whilePlaying(this.game, () => work(this));
    } catch (error) {
      if (error instanceof MissingProgram) throw new InputError(error.wording, { blame: error.blame });
      if (!(error instanceof Fault)) throw error;
      const { report } = error;
      const blame = report.timedOut && blameForSlowness(report.entrant, report);
      throw new RunError(describeFault(report, names[report.entrant]), { blame });
    }
  }

  /** Loads and prepares an entrant or, one past the last, the judge; or says what it needs first. */
  async load(entrant: number, changes: OptionOverrides = {}): Promise<LoadedEntrant | MissingTable> {
    const { entrants, weights } = this.thread.lineup;
    const given = entrants[entrant];
    const loaded: LoadedEntrant = { notes: [], files: [] };
    const prepareJudge = async (preparation: Preparation): Promise<void> => {
      this.judge = await Judge.prepare(preparation, weights);
      this.meter = new LuckMeter(this.game, this.judge);
    };
    const lacking = given
      ? await this.loadEntrant(entrant, { ...given, options: { ...given.options, ...changes } }, loaded).finally(() =>
          this.isolation?.isolateChanges(entrant),
        )
      : await this.prepare({ prepare: prepareJudge }, "", loaded);
    if (!lacking) this.changes[entrant] = JSON.stringify(changes);
    return lacking ?? loaded;
  }

  private async loadEntrant(entrant: number, given: Entrant, loaded: LoadedEntrant): Promise<MissingTable | undefined> {
    if (given.kind === "exec") {
      const program = new ProgramPlayer(given, this.game, entrant, this.solver());
      this.players[entrant] = { plain: program, fast: program };
      return undefined;
    }
    // So that `Math.random` at the top of a file gives every thread the same numbers.
    setRandomStream(new Random([4, 3, 2, 1]));
    const { EntrantModules } = given.kind === "file" ? await import("../../bots/modules.js") : {};
    const modules = EntrantModules && new EntrantModules(given.target, fileReporter(entrant, this.thread.fileReports));
    beginLoading(entrant);
    const strategy = await loadStrategy(given, entrant, this.game, modules).finally(() => endDecision(entrant));
    if (modules && this.thread.lineup.contest) beginLoading(entrant);
    const lacking = await this.prepare(strategy, given.folder, loaded)
      .catch((error) => {
        if (error instanceof InputError) throw new LoadError(given, entrant, error.wording);
        const reason = `failed in prepare: ${messageOf(error)}`;
        throw new RunError(`${given.text} ${reason}`, { blame: { kind: "broken", entrants: [entrant], reason } });
      })
      .finally(() => endDecision(entrant));
    if (lacking) return lacking;
    loaded.name = strategy.name;
    loaded.files.unshift(...(modules?.imported ?? []));
    loaded.selfContained = modules?.isSelfContained;
    const views = new CardViews(() => !modules?.clones);
    this.players[entrant] = {
      plain: this.playerFor(strategy, entrant, given),
      fast: this.playerFor(strategy, entrant, given, views),
    };
    return undefined;
  }

  private playerFor(strategy: Strategy, entrant: number, given: Entrant, fast?: CardViews): Player {
    const { solved, singleHole } = this.thread.lineup;
    const isMaxPoints = given.kind === "built-in" && given.target === "max-points";
    if (!isMaxPoints || !solved || singleHole || !fitsPolicyCache(requireCard(this.game), policyCacheBytes()))
      return playerOf(strategy, this.game, entrant, {
        solver: this.solver,
        asJudge: playsAsJudge(given, this.game),
        fast,
      });
    this.policyCache ??= new PolicyCache(new CardValues(requireCard(this.game), solved), policyCacheBytes());
    return new CachedPolicyPlayer(this.policyCache, this.solver());
  }

  /** Awaits a `prepare`, and notes what it asks for. If the lineup has not got that yet, it says so. */
  private prepare(
    strategy: Pick<Strategy, "prepare">,
    folder: string,
    loaded: LoadedEntrant,
  ): Promise<MissingTable | undefined> {
    const { solved, chances, singleHole, from: position } = this.thread.lineup;
    const from = position && stateAt(position, this.game).board;
    const onNote = (line: string): void => void loaded.notes.push(line);
    const readFile = async (file: string): Promise<Uint8Array> => {
      loaded.files.push(pathFrom(folder, file));
      return readInput("file", pathFrom(folder, file), MAX_FILE_MEGABYTES);
    };
    return new Promise<MissingTable | undefined>((settle, reject) => {
      // Without a table this attempt is abandoned: the main thread solves the card across the pool, then starts again.
      const tableOf = async (): Promise<Float64Array> => solved ?? new Promise(() => settle("solved"));
      const targetTableOf = async (): Promise<TargetTable> => chances ?? new Promise(() => settle("chances"));
      const preparing = strategy.prepare?.(
        preparationFor(this.game, { singleHole, from, tableOf, targetTableOf, readFile, onNote }),
      );
      Promise.resolve(preparing).then(() => settle(undefined), reject);
    });
  }
}

/** Whether an entrant plays by the very equities that luck is measured with. In poker dice, the champion needs no judge. */
function playsAsJudge({ kind, target, options }: Entrant, game: Game): boolean {
  const judged = EVALUATORS[objectiveOf(game).id].needs !== "nothing";
  return judged && kind === "built-in" && target === "champion" && options.weights === undefined;
}
