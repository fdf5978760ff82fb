import { messageOf } from "../../base/errors.js";
import { logOf, narrate } from "../../coach/log.js";
import { Session } from "../../coach/session.js";
import { countOf, NO_DICE, type Packed, pack, sizeOf, unpack, without } from "../../dice/packed.js";
import { getGame, specOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import { type Choice, keepsIn, throwsOf } from "../../games/turn.js";
import { Engine } from "../engine/engine.js";
import type { Assessment, RoundSoFar } from "../engine/services.js";
import {
  GAME_KEY,
  keepAside,
  loadView,
  openGame,
  savedGame,
  savedWeights,
  saveGame,
  saveView,
  saveWeights,
  type View,
} from "./storage.js";

/** The pause before each of a bot's steps, so that a person can follow them. */
const PAUSE_MS = 650;
/** How much longer a tab waits when another made the last move, so that it takes over only if that one has gone. */
const TAKE_OVER_MS = 1200;
/** After a person's move the main button rests for as long as the dice tumble, so that a double tap is one action. */
const REST_MS = 400;

export interface Notice {
  text: string;
  /** A damaged saved game, to download. */
  record?: string;
}

/** What Analysis opens on. A `puzzle` keeps the answer back. */
export type Subject = { state: GameState; puzzle?: boolean };

/** What each part of the page is given. */
export type PageProps = { controller: Controller };

function firstGame(): Session {
  return Session.start(getGame("golf"), [{}, { strategy: "champion" }]);
}

/** The page's state, and every action on it. Components draw it and call it; the rules are all in `Session`. */
export class Controller {
  session: Session = firstGame();
  view: View = loadView();
  log: string[] = [];
  resting = false;
  assessment: Assessment | undefined;
  /** Whether `assessment` is of the game as it stands, and not of a moment ago. */
  assessed = false;
  hinting = false;
  warning: { text: string; move: Choice } | undefined;
  notice: Notice | undefined;
  /** The dialog that is open, and above it any position that is being analysed. */
  panel: "new" | "odds" | "rules" | "review" | undefined;
  subject: Subject | undefined;
  /** The games of a record that has been opened for review, in place of the game in play. */
  titles: string[] | undefined;
  /** The share of the card that is solved, while that is under way. */
  solving: number | undefined;
  engine: Engine = this.newEngine();
  private readonly draw: () => void;
  /** Counts changes, so that an answer about an earlier position is dropped. */
  private version = 0;
  /** The saved game as this tab last read or wrote it. */
  private stored: string | null = null;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(draw: () => void) {
    this.draw = draw;
    addEventListener("storage", ({ key }) => key === GAME_KEY && this.restore());
  }

  private newEngine(): Engine {
    const engine: Engine = new Engine(
      ({ done, total }) => engine === this.engine && this.update({ solving: done < total ? done / total : undefined }),
      (text) => engine === this.engine && this.update({ notice: { text } }),
    );
    return engine;
  }

  private useEngine(engine: Engine): void {
    this.engine.stop();
    this.engine = engine;
    this.solving = undefined;
  }

  readonly closePanel = (): void => this.update({ panel: undefined, titles: undefined });

  update(change: Partial<Omit<Controller, "session" | "view" | "log" | "engine">>): void {
    Object.assign(this, change);
    this.draw();
  }

  setView(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    saveView(this.view);
    this.draw();
  }

  /** Takes up the saved game, at the start or when another tab has moved. */
  restore(): void {
    const record = savedGame();
    const watching = this.version++ > 0;
    this.stored = record;
    const opened = record === null ? {} : openGame(record);
    if (record !== null && opened.damage) {
      keepAside(record);
      this.notice = { text: `Your saved game is damaged (${opened.damage}) and has been kept aside.`, record };
    }
    const { session = firstGame() } = opened;
    if (session.game !== this.session.game || session.setup.seed !== this.session.setup.seed) {
      const weights = opened.session && savedWeights();
      if (watching) this.useEngine(this.newEngine());
      // A failure is reported by the first request that needs the weights.
      if (weights) this.engine.ask((engine) => engine.useWeights(specOf(session.game), weights)).catch(() => {});
    }
    this.show(session, watching);
  }

  /** Replaces the game in play. If the weights are refused, it throws and nothing has changed. */
  async start(session: Session, weights?: Uint8Array, notice?: Notice): Promise<void> {
    if (weights || savedWeights() || session.game !== this.session.game) {
      const engine = this.newEngine();
      try {
        if (weights) await engine.ask((services) => services.useWeights(specOf(session.game), weights));
      } catch (error) {
        engine.stop();
        throw error;
      }
      this.useEngine(engine);
    }
    const lost = !saveWeights(weights) && weights;
    this.notice = lost ? { text: "This browser will not store the weights, so a reload would drop them." } : notice;
    this.setView({ held: { at: "", dice: [] } });
    this.show(session, false);
  }

  private show(session: Session, watching: boolean): void {
    this.session = session;
    this.log = logOf(session);
    this.assessment = undefined;
    this.changed(watching);
  }

  /** Whether starting another game would lose something. */
  get inProgress(): boolean {
    return this.session.phase !== "over" && this.log.length > 0;
  }

  get personToMove(): boolean {
    return !this.session.board.over && this.session.mover.strategy === null;
  }

  get choosing(): boolean {
    return this.personToMove && this.session.phase !== "throw";
  }

  /** The dice on the table: those kept, then those just thrown. Between turns, the last turn's. */
  get dice(): { faces: number[]; kept: number } {
    const { state, turns } = this.session;
    const turn = state.turn.actions.length > 0 ? state.turn : (turns.at(-1) ?? state.turn);
    const throws = throwsOf(turn);
    const kept = keepsIn(turn)[throws.length - 2] ?? NO_DICE;
    return { faces: [...unpack(kept), ...unpack(without(throws.at(-1) ?? NO_DICE, kept))], kept: sizeOf(kept) };
  }

  /** For each die on the table, whether it is set aside. */
  get held(): boolean[] {
    const { session, view } = this;
    const { faces, kept } = this.dice;
    if (session.phase === "throw") return this.marking(session.state.roll);
    if (session.phase !== "keep") return faces.map(() => false);
    return view.held.at === session.decisionSeed ? view.held.dice : faces.map((_, die) => die < kept);
  }

  private marking(keep: Packed): boolean[] {
    const { faces } = this.dice;
    return faces.map((face, die) => faces.slice(0, die).filter((other) => other === face).length < countOf(keep, face));
  }

  hold(dice: boolean[]): void {
    if (!this.choosing || this.session.phase !== "keep") return;
    this.warning = undefined;
    this.resting = false;
    this.setView({ held: { at: this.session.decisionSeed, dice } });
  }

  holdKeep(keep: Packed): void {
    this.hold(this.marking(keep));
  }

  toggle(die: number): void {
    this.hold(this.held.map((held, other) => held !== (other === die)));
  }

  /** The main button: the next round, the first throw, or throwing the dice that are not held. */
  proceed(): void {
    const { session, held } = this;
    if (this.resting) return;
    if (session.phase === "round-over") this.personSteps(() => session.nextRound());
    else if (this.personToMove && session.phase === "throw") this.personSteps(() => this.throwDice());
    else if (this.personToMove && session.phase === "keep")
      this.attempt({ keep: pack(this.dice.faces.filter((_, die) => held[die])) });
  }

  /** Makes a person's move, unless the tutor has something to say first. */
  async attempt(move: Choice): Promise<void> {
    const { version } = this;
    if (!this.choosing) return;
    // If the tutor cannot be asked, the assessment has failed too and said why.
    const text = this.view.tutor
      ? await this.engine.ask((engine) => engine.warn(this.round, move)).catch(() => "")
      : "";
    if (version !== this.version) return;
    if (text) this.update({ warning: { text, move } });
    else this.make(move);
  }

  make(move: Choice): void {
    const { session } = this;
    this.personSteps(() => {
      this.log.push(...narrate(session, move));
      if (session.phase === "throw" && !session.state.finishedTurn) this.throwDice();
    });
  }

  private throwDice(): void {
    this.log.push(...narrate(this.session, { roll: this.session.nextRoll }));
  }

  private get round(): RoundSoFar {
    const { game, state, turns } = this.session;
    return { game: specOf(game), players: state.players, turns: [...turns, state.turn] };
  }

  private personSteps(act: () => void): void {
    this.resting = true;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.update({ resting: false }), REST_MS);
    this.step(act);
  }

  private step(act: () => void): void {
    // Another tab has moved, and the news is still on its way.
    if (savedGame() !== this.stored) return void this.restore();
    act();
    this.changed(false);
  }

  /** `watching` is for a change that another tab made. */
  private changed(watching: boolean): void {
    const version = ++this.version;
    const current = (): boolean => version === this.version;
    const complain = (error: unknown): void => void (current() && this.update({ notice: { text: messageOf(error) } }));
    if (!watching && !saveGame(this.session.record()))
      this.notice ??= { text: "This browser will not store the game, so a reload would lose it." };
    if (!watching) this.stored = savedGame();
    this.update({ hinting: false, warning: undefined, assessed: false });
    // Between a keep and its throw there is nothing new to assess.
    if (this.session.phase !== "throw" || this.session.state.turn.actions.length === 0) {
      this.engine
        .ask((engine) => engine.assess(this.round))
        .then((assessment) => current() && this.update({ assessment, assessed: true }), complain);
    }
    if (!this.session.board.over && !this.personToMove) this.botSteps(current, watching).catch(complain);
  }

  /** A bot's step follows from the seed, so it is the same whichever tab makes it. */
  private async botSteps(current: () => boolean, watching: boolean): Promise<void> {
    const { session, round } = this;
    const wait = (this.view.quick ? 0 : PAUSE_MS) + (watching ? TAKE_OVER_MS : 0);
    const [choice] = await Promise.all([
      session.phase === "throw"
        ? undefined
        : this.engine.ask<Choice>((engine) => engine.decide(round, session.mover.strategy ?? "", session.decisionSeed)),
      new Promise((resolve) => setTimeout(resolve, wait)),
    ]);
    if (current()) this.step(() => (choice ? this.log.push(...narrate(session, choice)) : this.throwDice()));
  }
}
