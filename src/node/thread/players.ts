import { TurnArena } from "../../arena/turns.js";
import { blamed, blameFor } from "../../base/blame.js";
import { InputError, messageOf, placed, RunError } from "../../base/errors.js";
import { beginLoading, endDecision } from "../../base/heartbeat.js";
import { lazily } from "../../base/lists.js";
import { describeFault, Fault, slowness } from "../../contract/fault.js";
import { playerOf } from "../../contract/make-player.js";
import { PlaybookPlayer } from "../../contract/playbook-player.js";
import type { Player } from "../../contract/player.js";
import { preparationFor } from "../../contract/preparation.js";
import type { Preparation, Strategy } from "../../contract/strategy.js";
import { Random } from "../../dice/random.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { drawFrom } from "../../games/chance.js";
import { type Game, gameOf, requireCard, whilePlaying } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import { CardViews } from "../../games/scorecard/card-view.js";
import { playsAsJudge } from "../../runs/luck-rule.js";
import type { Entrant } from "../../runs/request.js";
import { playingSolver } from "../../solver/lane-solver.js";
import { Playbook, suitsPlaybook } from "../../solver/playbook.js";
import type { TargetTable } from "../../solver/targets.js";
import { CardValues } from "../../solver/whole-card.js";
import { loadStrategy } from "../entrants/load-strategy.js";
import { type Source, sha256, sourceAt } from "../store/digest.js";
import { MOST_FILE_MEGABYTES, pathFrom, readInput } from "../store/files.js";
import { Fence } from "./fence.js";
import { playbookRoom } from "./memory.js";
import { MissingProgram, ProgramPlayer } from "./program-player.js";
import { StuckError } from "./reply.js";
import { enterSandbox, holdContest } from "./sandbox.js";
import type { Thread } from "./thread.js";
import { tuneV8 } from "./v8-flags.js";

export interface LoadedEntrant {
  /** What its strategy calls itself. A program has no say. */
  name?: string;
  notes: string[];
  /** The files that it imported, and those that it read while preparing. */
  sources: Source[];
  /** In a contest, a digest of the packages that it imported. */
  packages?: string;
}

/** A part of the lineup that a `prepare` has asked for, and that is still to be worked out. */
export type Lacking = "solved" | "chances";

/** Options to lay over an entrant's own. */
type Changes = Record<string, number>;

const JUDGE = { folder: "", text: "The judge" };

/** The thread's players for its lineup, which are kept from one task to the next. */
export function playersOn(thread: Thread): Players {
  const { game, digest, singleHole, weights, contest = false } = thread.lineup;
  thread.keep(["flags"], tuneV8);
  thread.keep(["sandbox"], enterSandbox);
  holdContest(contest);
  return thread.keep(["players", game, digest, singleHole, weights], () => new Players(thread));
}

/** The strategies that a thread has loaded and prepared, and its judge. */
export class Players {
  readonly game: Game;
  readonly turns: TurnArena;
  judge: Judge | undefined;
  meter: LuckMeter | undefined;
  private readonly thread: Thread;
  private readonly players: { plain: Player; fast: Player }[] = [];
  /** The entrants take turns, so they share one. */
  private readonly solver = lazily(() => playingSolver(this.game));
  /** Every `max-points` here reads the same one. */
  private book: Playbook | undefined;
  /** For each entrant that is loaded, the options that were laid over its own. */
  private readonly changes: string[] = [];
  private readonly fence: Fence | undefined;

  constructor(thread: Thread) {
    this.thread = thread;
    this.game = gameOf(thread.lineup.game);
    this.turns = new TurnArena(this.game, this.player);
    this.fence = thread.lineup.contest ? new Fence() : undefined;
  }

  /** An entrant that is asked every question. */
  readonly player = (entrant: number): Player => this.players[entrant].plain;
  /** The same for playing many games, in which its answers are memoized. */
  readonly fastPlayer = (entrant: number): Player => this.players[entrant].fast;

  /** Does some work with these entrants ready, the first with `options`. A fault that gets out of it ends the run. */
  async playing<T>(entrants: readonly number[], work: (players: Players) => T, options: Changes = {}): Promise<T> {
    const result = await this.playingOnce(entrants, work, options);
    if (!this.fence?.mend()) return result;
    // They may have shared a global meanwhile, so they start afresh now that they cannot.
    for (const entrant of entrants) this.changes[entrant] = "";
    return this.playingOnce(entrants, work, options).finally(() => this.fence?.mend());
  }

  private async playingOnce<T>(
    entrants: readonly number[],
    work: (players: Players) => T,
    options: Changes,
  ): Promise<T> {
    const { judged, names } = this.thread.lineup;
    for (const entrant of judged ? [...entrants, names.length] : entrants) {
      const changes = entrant === entrants[0] ? options : {};
      if (this.changes[entrant] === JSON.stringify(changes) || typeof (await this.load(entrant, changes)) !== "string")
        continue;
      const reason = "asked for the solved card on one thread only. Make its prepare the same every time.";
      throw blamed(new RunError(`${names[entrant]} ${reason}`), { kind: "broken", entrants: [entrant], reason });
    }
    try {
      return whilePlaying(this.game, () => work(this));
    } catch (error) {
      if (error instanceof MissingProgram) throw blamed(new InputError(error.message), blameFor(error));
      if (!(error instanceof Fault)) throw error;
      const { report } = error;
      const message = describeFault(report, names[report.entrant]);
      throw report.timedOut ? blamed(new StuckError(message), slowness(report.entrant, report)) : new RunError(message);
    }
  }

  /** Loads and prepares an entrant or, one past the last, the judge; or says what it needs first. */
  async load(entrant: number, changes: Changes = {}): Promise<LoadedEntrant | Lacking> {
    const { entrants, weights } = this.thread.lineup;
    const given = entrants[entrant];
    const loaded: LoadedEntrant = { notes: [], sources: [] };
    const prepareJudge = async (preparation: Preparation): Promise<void> => {
      this.judge = await Judge.prepare(preparation, weights);
      this.meter = new LuckMeter(this.game, this.judge);
    };
    const blame = (error: unknown): never => {
      // Each message begins with the entrant as it was typed.
      const cause = messageOf((error as Error).message.split(given.text).slice(1).join(given.text) || error);
      const reason = `cannot be loaded: ${cause.replace(/^(?: cannot be loaded)?:? /, "")}`;
      throw blamed(error, { kind: "broken", entrants: [entrant], reason });
    };
    const lacking = given
      ? await this.loadEntrant(entrant, { ...given, options: { ...given.options, ...changes } }, loaded)
          .finally(() => this.fence?.mend(entrant))
          .catch(blame)
      : await this.prepare({ prepare: prepareJudge }, JUDGE, loaded);
    if (!lacking) this.changes[entrant] = JSON.stringify(changes);
    return lacking ?? loaded;
  }

  private async loadEntrant(entrant: number, given: Entrant, loaded: LoadedEntrant): Promise<Lacking | undefined> {
    if (given.kind === "exec") {
      const program = new ProgramPlayer(given, this.game, entrant, this.solver());
      this.players[entrant] = { plain: program, fast: program };
      return undefined;
    }
    // So that `Math.random` at the top of a file gives every thread the same numbers.
    drawFrom(new Random([4, 3, 2, 1]));
    const modules =
      given.kind === "file" ? new (await import("../entrants/modules.js")).EntrantModules(given.target) : undefined;
    beginLoading(entrant);
    const strategy = await loadStrategy(given, modules, this.game, loaded.notes).finally(() => endDecision(entrant));
    if (modules && this.thread.lineup.contest) beginLoading(entrant);
    const lacking = await this.prepare(strategy, given, loaded).finally(() => endDecision(entrant));
    if (lacking) return lacking;
    loaded.name = strategy.name;
    loaded.sources.unshift(...(modules?.imported ?? []).map(sourceAt));
    if (this.thread.lineup.contest) loaded.packages = modules?.packages;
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
    if (!isMaxPoints || !solved || singleHole || !suitsPlaybook(requireCard(this.game), playbookRoom()))
      return playerOf(strategy, this.game, entrant, {
        solver: this.solver,
        asJudge: playsAsJudge(given, this.game),
        fast,
      });
    this.book ??= new Playbook(new CardValues(requireCard(this.game), solved), playbookRoom());
    return new PlaybookPlayer(this.book, this.solver());
  }

  /** Awaits a `prepare`, and notes what it asks for. If the lineup has not got that yet, it says so. */
  private prepare(
    strategy: Pick<Strategy, "prepare">,
    given: typeof JUDGE,
    loaded: LoadedEntrant,
  ): Promise<Lacking | undefined> {
    const { solved, chances, singleHole, from: position } = this.thread.lineup;
    const from = position && stateAt(position, this.game).board;
    const onNote = (line: string): void => void loaded.notes.push(line);
    const readFile = async (file: string): Promise<Uint8Array> => {
      const path = pathFrom(given.folder, file);
      const bytes = readInput("file", path, MOST_FILE_MEGABYTES);
      loaded.sources.push({ path, sha256: sha256(bytes) });
      return bytes;
    };
    return new Promise<Lacking | undefined>((settle, reject) => {
      // Without a table this attempt is abandoned: the main thread solves the card across the pool, then starts again.
      const tableOf = async (): Promise<Float64Array> => solved ?? new Promise(() => settle("solved"));
      const targetTableOf = async (): Promise<TargetTable> => chances ?? new Promise(() => settle("chances"));
      const preparing = strategy.prepare?.(
        preparationFor(this.game, { singleHole, from, tableOf, targetTableOf, readFile, onNote }),
      );
      Promise.resolve(preparing).then(() => settle(undefined), reject);
    }).catch((error) => {
      if (error instanceof InputError) throw placed(given.text, error);
      throw new RunError(`${given.text} failed in prepare: ${messageOf(error)}`);
    });
  }
}
