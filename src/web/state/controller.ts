import { messageOf } from "../../base/errors.js";
import { logOf, narrate } from "../../coach/log.js";
import { parseThrow } from "../../coach/real-dice.js";
import { Session } from "../../coach/session.js";
import { type Packed, pack } from "../../dice/packed.js";
import { getGame, specOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import type { Choice } from "../../games/turn.js";
import { Engine } from "../engine/engine.js";
import type { Assessment, Listed, RoundSoFar } from "../engine/services.js";
import { keepFinished } from "./finished.js";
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
  VIEW_KEY,
  type View,
} from "./storage.js";
import { diceOnTable, heldDice, marking } from "./table-dice.js";

/** The pause before each of a bot's steps, so that a person can follow them. */
const PAUSE_MS = 650;
/** How much longer a tab waits when another made the last move, so that it takes over only if that one has gone. */
const TAKE_OVER_MS = 1200;
/**
 * After a person's move the main button rests, so that even a slow double tap is one action. It need not rest as long
 * after a hole, when all that can follow is a first throw.
 */
const REST_MS = { usual: 900, afterHole: 400 };

export interface Notice {
  text: string;
  /** A damaged saved game, to download. */
  record?: string;
  /** Whether it is about the engine, which can be started again. */
  restart?: boolean;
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
  /** Settles once it is, or has failed. */
  assessing: Promise<unknown> = Promise.resolve();
  hinting = false;
  warning: { text: string; move: Choice } | undefined;
  notice: Notice | undefined;
  /** The dialog that is open, and above it any position that is being analysed. */
  panel: "new" | "odds" | "rules" | "review" | undefined;
  subject: Subject | undefined;
  /** The games of a record that has been opened for review, in place of the game in play. */
  opened: Listed[] | undefined;
  /** The share of the card that is solved, while that is under way. */
  solving: number | undefined;
  /** False while the browser will not store the game. */
  isSaved = true;
  engine: Engine = this.newEngine();
  private readonly draw: () => void;
  /** Counts changes, so that an answer about an earlier position is dropped. */
  private version = 0;
  /** The saved game as this tab last read or wrote it. */
  private stored: string | null = null;
  /** Whether the browser has the view as this tab has it, or as another has changed it since. */
  private viewStored = true;
  /** Whether the tutor is being asked about a move. */
  private attempting = false;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(draw: () => void) {
    this.draw = draw;
    addEventListener("storage", ({ key }) => {
      if (key === GAME_KEY) this.restore();
      if (key !== VIEW_KEY) return;
      this.view = loadView();
      this.update({ warning: undefined });
    });
  }

  private newEngine(): Engine {
    const tell = (change: Partial<Controller>): void => void (engine === this.engine && this.update(change));
    const engine: Engine = new Engine({
      onProgress: ({ done, total }) => tell({ solving: done < total ? done / total : undefined }),
      onNote: (text) => tell({ notice: { text } }),
      onTrouble: (text) =>
        tell({ notice: text === undefined ? undefined : { text, restart: true }, solving: undefined }),
    });
    return engine;
  }

  private useEngine(engine: Engine): void {
    this.engine.stop();
    this.engine = engine;
    this.solving = undefined;
  }

  private sendWeights({ game }: Session): void {
    const weights = savedWeights();
    // A failure is reported by the first request that needs the weights.
    if (weights) this.engine.ask((engine) => engine.useWeights(specOf(game), weights)).catch(() => {});
  }

  /** Goes on with the same game and a new worker. */
  restartEngine(): void {
    this.useEngine(this.newEngine());
    this.sendWeights(this.session);
    this.notice = undefined;
    this.changed(true);
  }

  readonly closePanel = (): void => this.update({ panel: undefined, opened: undefined });

  update(change: Partial<Omit<Controller, "session" | "view" | "log" | "engine">>): void {
    Object.assign(this, change);
    this.draw();
  }

  setView(change: Partial<View>): void {
    // Another tab's change may not have been heard of yet.
    this.view = { ...(this.viewStored ? loadView() : this.view), ...change };
    this.viewStored = saveView(this.view);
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
      if (watching) this.useEngine(this.newEngine());
      if (opened.session) this.sendWeights(session);
    }
    this.show(session, watching);
  }

  /** Replaces the game in play. If the weights are refused, it throws and nothing has changed. */
  async start(session: Session, weights?: Uint8Array, notice?: Notice): Promise<void> {
    if (
      weights ||
      savedWeights() ||
      session.game !== this.session.game ||
      this.engine.failure ||
      this.notice?.restart
    ) {
      const engine = this.newEngine();
      try {
        if (weights) await engine.ask((services) => services.useWeights(specOf(session.game), weights));
      } catch (error) {
        engine.stop();
        throw error;
      }
      this.useEngine(engine);
    }
    // It may have come to its end, in another tab, since the user was asked about it.
    if (this.session.phase === "over") keepFinished(this.session);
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

  /** Keeps the game in play if it is finished. Otherwise says what starting another would lose, if anything. */
  makeWay(): string | undefined {
    if (this.session.phase !== "over")
      return this.log.length > 0 ? "A game is in progress, and this would end it." : undefined;
    return keepFinished(this.session)
      ? undefined
      : "This browser has no room to keep the game that is finished, so this would lose it.";
  }

  /** Whether a throw of real dice is to be typed in, whoever's it is. */
  get awaitsDice(): boolean {
    return this.session.setup.manualDice && this.session.phase === "throw";
  }

  get personToMove(): boolean {
    return !this.session.board.over && this.session.mover.strategy === null;
  }

  get choosing(): boolean {
    return this.personToMove && this.session.phase !== "throw";
  }

  get held(): boolean[] {
    return heldDice(this.session, this.view);
  }

  hold(dice: boolean[]): void {
    if (!this.choosing || this.session.phase !== "keep") return;
    this.warning = undefined;
    this.resting = false;
    this.setView({ held: { at: this.session.decisionSeed, dice } });
  }

  holdKeep(keep: Packed): void {
    this.hold(marking(this.session, keep));
  }

  toggle(die: number): void {
    this.hold(this.held.map((held, other) => held !== (other === die)));
  }

  /** The main button: the next round, the first throw, or throwing the dice that are not held. */
  proceed(): void {
    const { session, held } = this;
    if (this.resting || this.awaitsDice) return;
    if (session.phase === "round-over") this.personSteps(() => session.nextRound());
    else if (this.personToMove && session.phase === "throw") this.personSteps(() => this.throwDice());
    else if (this.personToMove && session.phase === "keep")
      this.attempt({ keep: pack(diceOnTable(session).faces.filter((_, die) => held[die])) });
  }

  /** Takes a throw of real dice as it was typed. If it cannot be one, this throws and nothing has changed. */
  enterThrow(typed: string): void {
    const roll = parseThrow(typed.trim(), this.session.state) ?? this.session.nextRoll;
    this.session.state.apply({ roll });
    this.personSteps(() => this.throwDice(roll));
  }

  /** Makes a person's move, unless the tutor has something to say first. */
  async attempt(move: Choice): Promise<void> {
    const { version } = this;
    if (!this.choosing || this.attempting) return;
    this.attempting = true;
    // If the tutor cannot be asked, the assessment has failed too and said why.
    const text = this.view.tutor
      ? await this.engine.ask((engine) => engine.warn(this.round, move)).catch(() => "")
      : "";
    this.attempting = false;
    if (version !== this.version) return;
    if (text) this.update({ warning: { text, move } });
    else this.make(move);
  }

  make(move: Choice): void {
    const { session } = this;
    this.personSteps(
      () => {
        this.log.push(...narrate(session, move));
        if (session.phase === "throw" && !session.state.finishedTurn && !this.awaitsDice) this.throwDice();
      },
      "hole" in move ? REST_MS.afterHole : REST_MS.usual,
    );
  }

  private throwDice(roll = this.session.nextRoll): void {
    this.log.push(...narrate(this.session, { roll }));
  }

  private get round(): RoundSoFar {
    const { game, state, turns } = this.session;
    return { game: specOf(game), players: state.players, turns: [...turns, state.turn] };
  }

  thinkAgain(): void {
    this.rest(REST_MS.usual);
    this.update({ warning: undefined });
  }

  private rest(milliseconds: number): void {
    this.resting = true;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.update({ resting: false }), milliseconds);
  }

  private personSteps(act: () => void, rest = REST_MS.usual): void {
    this.rest(rest);
    this.step(act);
  }

  private step(act: () => void): void {
    // Another tab has moved, and the news is still on its way.
    if (savedGame() !== this.stored) return void this.restore();
    act();
    this.changed(false);
  }

  private save(): void {
    const wasSaved = this.isSaved;
    this.isSaved = saveGame(this.session.record());
    this.stored = savedGame();
    if (wasSaved && !this.isSaved)
      this.notice ??= { text: "This browser will not store the game, so a reload would lose it." };
  }

  /** `watching` is for a change that another tab made. */
  private changed(watching: boolean): void {
    const version = ++this.version;
    const current = (): boolean => version === this.version;
    const complain = (error: unknown): void =>
      void (current() && this.update({ notice: { text: messageOf(error), restart: true }, solving: undefined }));
    if (!watching) this.save();
    this.update({ hinting: false, warning: undefined, assessed: false });
    // Between a keep and its throw there is nothing new to assess.
    if (this.session.phase !== "throw" || this.session.state.turn.actions.length === 0) {
      this.assessing = this.engine
        .ask((engine) => engine.assess(this.round))
        .then((assessment) => current() && this.update({ assessment, assessed: true }), complain);
    }
    if (!this.session.board.over && !this.personToMove && !this.awaitsDice)
      this.botSteps(current, watching).catch(complain);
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
