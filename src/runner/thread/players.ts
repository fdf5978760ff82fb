import { TurnArena } from "../../arena/turns.js";
import { InputError, RunError } from "../../base/errors.js";
import { lazily } from "../../base/lists.js";
import { type Entrant, fileOf, runsOnThreads } from "../../bots/entrant.js";
import { entryFiles } from "../../bots/entry-files.js";
import { GlobalIsolation } from "../../bots/global-isolation.js";
import { LoadError } from "../../bots/load-strategy.js";
import { CachedPolicyPlayer } from "../../contract/cached-policy-player.js";
import { blameForSlowness, describeFault, Fault } from "../../contract/fault.js";
import { playerOf } from "../../contract/make-player.js";
import type { Player } from "../../contract/player.js";
import type { Preparation, Strategy } from "../../contract/strategy.js";
import { TippedPlayer } from "../../contract/tipped-player.js";
import { EVALUATORS } from "../../equity/evaluators.js";
import { Judge } from "../../equity/judge.js";
import { LuckMeter } from "../../equity/luck.js";
import { type Game, gameOf, objectiveOf, requireCard, whilePlaying } from "../../games/game.js";
import type { CardViews } from "../../games/scorecard/card-view.js";
import { playingSolver } from "../../solver/lane-solver.js";
import { fitsPolicyCache, PolicyCache } from "../../solver/policy-cache.js";
import { CardValues } from "../../solver/whole-card.js";
import type { ConfinedStrategy } from "./confined.js";
import { type LoadedEntrant, loadHere, loadTips, type MissingTable, prepare } from "./loading.js";
import { groupOf, policyCacheBytes, processesPerThread } from "./memory.js";
import { MissingProgram, ProgramPlayer } from "./program-player.js";
import { fileReporter, orderProcess, prepareThread, setContest } from "./setup.js";
import type { ThreadContext } from "./thread.js";
import { tuneV8 } from "./v8-flags.js";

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
  /** In a contest, the entrants that have processes of their own, the oldest first. */
  private readonly processes = new Map<number, ConfinedStrategy | undefined>();
  private seated: readonly number[] = [];
  private readonly isolation: GlobalIsolation | undefined;

  constructor(thread: ThreadContext) {
    this.thread = thread;
    this.game = gameOf(thread.lineup.game);
    this.turns = new TurnArena(this.game, this.player);
    this.isolation = thread.lineup.entrants.some(runsOnThreads) ? new GlobalIsolation() : undefined;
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
    this.seated = entrants;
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
      : await prepare({ prepare: prepareJudge }, this.thread.lineup, "", loaded);
    if (!lacking) this.changes[entrant] = JSON.stringify(changes);
    return lacking ?? loaded;
  }

  private async loadEntrant(entrant: number, given: Entrant, loaded: LoadedEntrant): Promise<MissingTable | undefined> {
    const { lineup, fileReports } = this.thread;
    const { access, kind } = given;
    const { paths = [], refusal } = access && access !== "trusted" ? entryFiles(fileOf(given) as string) : {};
    if (refusal) throw new LoadError(given, entrant, `${refusal}.`);
    const lists = loadTips(given, entrant, this.game);
    const tipped = (player: Player): Player => lists.reduce((under, tips) => new TippedPlayer(under, tips), player);
    let confined: ConfinedStrategy | undefined;
    if (access === "confined" || (kind === "exec" && (access || lineup.contest))) {
      this.makeRoomFor(entrant);
      if (kind === "file") confined = new (await import("./confined.js")).ConfinedStrategy(given, entrant);
      this.processes.set(entrant, confined);
    }
    if (kind === "exec") {
      const program = new ProgramPlayer(given, this.game, entrant, this.solver());
      this.players[entrant] = { plain: tipped(program), fast: tipped(program) };
      return undefined;
    }
    const ready =
      confined?.load(lineup, paths, loaded) ??
      (await loadHere(given, entrant, lineup, loaded, fileReporter(entrant, fileReports)));
    if (typeof ready === "string") return ready;
    this.players[entrant] = {
      plain: tipped(this.playerFor(ready.strategy, entrant, given)),
      fast: tipped(this.playerFor(ready.strategy, entrant, given, ready.views)),
    };
    return undefined;
  }

  /** Ends an entrant's earlier process or, if there are too many, one that is idle. That is loaded again when it is wanted. */
  private makeRoomFor(entrant: number): void {
    const { processes, seated } = this;
    const others =
      processes.size < processesPerThread() ? [] : [...processes.keys()].filter((at) => !seated.includes(at));
    // Those in the group whose tables are being played will soon be wanted again.
    const spare = others.find((at) => groupOf([at]) !== groupOf(seated)) ?? others.at(0);
    const idle = processes.has(entrant) ? entrant : spare;
    if (idle === undefined) return;
    processes.get(idle)?.close();
    processes.delete(idle);
    orderProcess(idle, []);
    this.changes[idle] = "";
    delete this.players[idle];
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
}

/** Whether an entrant plays by the very equities that luck is measured with. In poker dice, the champion needs no judge. */
function playsAsJudge({ kind, target, options }: Entrant, game: Game): boolean {
  const judged = EVALUATORS[objectiveOf(game).id].needs !== "nothing";
  return judged && kind === "built-in" && target === "champion" && options.weights === undefined;
}
