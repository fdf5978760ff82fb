import { messageOf } from "../../base/errors.js";
import { Session } from "../../coach/session.js";
import { strategyAt } from "../../contract/levels.js";
import { type Packed, pack } from "../../dice/packed.js";
import { type Game, getGame, specOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import type { Action, Choice } from "../../games/turn.js";
import { Engine } from "../engine/engine.js";
import type { PositionAdvice, ReviewableGame, RoundSoFar } from "../engine/services.js";
import { CurrentGameStore } from "./current-game-store.js";
import { DiceEntry, type EntryMode } from "./dice-entry.js";
import { storageFailureReason } from "./past-games.js";
import {
  backUpDamagedGame,
  GAME_KEY,
  loadSettings,
  openGame,
  savedWeights,
  saveSettings,
  saveWeights,
  type UiSettings,
  VIEW_KEY,
} from "./storage.js";
import { diceOnTable, heldDice, keepToHeldFlags } from "./table-dice.js";

/** The pause before each of a bot's steps, so that a person can follow them. */
const PAUSE_MS = 650;
/** How much longer a tab waits when another made the last move, so that it takes over only if that one has gone. */
const TAKE_OVER_MS = 1200;
/**
 * After a person's move the main button ignores presses, so that even a slow double tap is one action. It need not rest as
 * long after a hole, when all that can follow is a first throw.
 */
const COOLDOWN_MS = { usual: 900, afterHole: 400 };

export interface Notice {
  text: string;
  /** A game to download, since the browser cannot keep it or read it. */
  record?(): string;
  /** Whether it is about the engine, which can be started again. */
  restart?: boolean;
}

/** What Analysis opens on. A `puzzle` keeps the answer back. */
export type AnalysisTopic = { state: GameState; puzzle?: boolean };

/** What each part of the page is given. */
export type PageProps = { controller: Controller };

/** A newcomer's opponent. */
export const FIRST_LEVEL = 2;

function firstGame(): Session {
  return Session.start(getGame("golf"), [{}, { strategy: strategyAt(FIRST_LEVEL) }]);
}

/** The page's state, and every action on it. Components draw it and call it; the rules are all in `Session`. */
export class Controller {
  session: Session = firstGame();
  view: UiSettings = loadSettings();
  entry: DiceEntry = new DiceEntry(this.session);
  inCooldown = false;
  assessment: PositionAdvice | undefined;
  /** Whether `assessment` is of the game as it stands, and not of a moment ago. */
  assessed = false;
  /** Settles when the assessment of the current position arrives or fails. */
  assessing: Promise<unknown> = Promise.resolve();
  hinting = false;
  warning: { text: string; move: Choice } | undefined;
  notice: Notice | undefined;
  /** Takes up a new version of the page, if one is waiting. */
  applyUpdate: (() => void) | undefined;
  /** The dialogs that are open, from the bottom up: a panel, a review, and a position that is being analysed. */
  panel: "new" | "past" | "odds" | "rules" | "correct" | undefined;
  /** One of the user's own games, or else those of a record that has been opened. */
  reviewed: { games: ReviewableGame[]; own: boolean } | undefined;
  analysisTopic: AnalysisTopic | undefined;
  /** The game that New game opens on, if not the one in play. */
  newGameDefault: Game | undefined;
  /** The hole whose score is being entered without dice. */
  scoreDialogHole: number | undefined;
  /** The share of the card that is solved, while that is under way. */
  solving: number | undefined;
  readonly store: CurrentGameStore = new CurrentGameStore(() => this.hasMoves);
  engine: Engine = this.newEngine();
  private readonly draw: () => void;
  /** Counts changes, so that an answer about an earlier position is dropped. */
  private version = 0;
  /** False if the last write of the settings failed, so that the copy in memory is the one to trust. */
  private viewStored = true;
  /** Whether the tutor is being asked about a move. */
  private attempting = false;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(draw: () => void) {
    this.draw = draw;
    addEventListener("storage", ({ key }) => {
      if (key === GAME_KEY && this.store.isStale) this.restore();
      if (key !== VIEW_KEY) return;
      this.view = loadSettings();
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

  private replaceEngine(engine: Engine): void {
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
    this.replaceEngine(this.newEngine());
    this.sendWeights(this.session);
    this.notice = undefined;
    this.changed(true);
  }

  readonly closePanel = (): void => this.update({ panel: undefined, newGameDefault: undefined });

  review(record = this.session.record()): void {
    this.update({ reviewed: { games: [{ title: "", record }], own: true } });
  }

  update(change: Partial<Omit<Controller, "session" | "view" | "engine">>): void {
    Object.assign(this, change);
    this.draw();
  }

  setView(change: Partial<UiSettings>): void {
    // Another tab's change may not have been heard of yet.
    this.view = { ...(this.viewStored ? loadSettings() : this.view), ...change };
    this.viewStored = saveSettings(this.view);
    this.draw();
  }

  /** Takes up the saved game, at the start or when another tab has moved. */
  restore(): void {
    const record = this.store.read();
    const watching = this.version++ > 0;
    const opened = record === null ? {} : openGame(record);
    if (record !== null && opened.damage) {
      backUpDamagedGame(record);
      this.notice = {
        text: `Your saved game is damaged (${opened.damage}) and has been kept aside.`,
        record: () => record,
      };
    }
    if (this.session.correction) this.notice = { text: "Another tab has moved, so the correction is dropped." };
    const { session = firstGame() } = opened;
    if (session.game !== this.session.game || session.setup.seed !== this.session.setup.seed) {
      if (watching) this.replaceEngine(this.newEngine());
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
      this.replaceEngine(engine);
    }
    const lost = !saveWeights(weights) && weights;
    this.notice = lost ? { text: "This browser will not store the weights, so a reload would drop them." } : notice;
    this.setView({ held: { at: "", dice: [] } });
    this.show(session, false);
  }

  private show(session: Session, watching: boolean): void {
    this.session = session;
    this.assessment = undefined;
    this.changed(watching);
  }

  get hasMoves(): boolean {
    return this.session.correction !== undefined || this.session.allTurns[0].actions.length > 0;
  }

  /** Keeps the game in play if it is finished. Otherwise says what starting another would lose, if anything. */
  confirmationBeforeReplace(): string | undefined {
    if (this.session.phase !== "over")
      return this.hasMoves ? "A game is in progress, and this would end it." : undefined;
    return this.store.archiveIfFinished(this.session)
      ? undefined
      : `${storageFailureReason()}, so this would lose the game that is finished.`;
  }

  /** Whether a person is to choose among the dice on the table. */
  get choosing(): boolean {
    return this.session.byHand && this.session.state.choosing && this.entry.entryMode === undefined;
  }

  get held(): boolean[] {
    return heldDice(this.session, this.view);
  }

  hold(dice: boolean[]): void {
    if (!this.choosing || this.session.phase !== "keep") return;
    this.warning = undefined;
    this.inCooldown = false;
    this.setView({ held: { at: this.session.decisionSeed, dice } });
  }

  holdKeep(keep: Packed): void {
    this.hold(keepToHeldFlags(this.session, keep));
  }

  toggle(die: number): void {
    this.hold(this.held.map((held, other) => held !== (other === die)));
  }

  /** The main button: the next round, the first throw, or throwing the dice that are not held. */
  proceed(): void {
    const { session, held } = this;
    if (this.inCooldown || this.entry.entryMode !== undefined) return;
    if (session.phase === "round-over") this.stepWithCooldown(() => session.nextRound());
    else if (session.byHand && session.phase === "throw") this.applyMove({ roll: session.nextRoll });
    else if (session.byHand && session.phase === "keep")
      this.submitMove({ keep: pack(diceOnTable(session).faces.filter((_, die) => held[die])) });
  }

  enterAs(way: EntryMode): void {
    this.entry.choose(way);
    this.update({ hinting: false, warning: undefined });
  }

  /** Enters one real die, or without a face takes the last one out again. */
  enterFace(face?: number): void {
    const { entry } = this;
    if (!entry.takesFaces) return;
    const move = face === undefined ? void entry.faces.pop() : entry.add(face);
    if (!move) return void this.update({ inCooldown: false });
    this.setView({ held: { at: "", dice: [] } });
    this.applyMove(move);
  }

  /** Takes back the last real die that was entered, or else the last move. */
  undo(): void {
    if (this.entry.faces.length > 0) this.enterFace();
    else if (this.session.canUndo) this.step(() => this.session.undo());
  }

  /** Starts correcting `turn`. Without one, cancels the correction. */
  correct(turn?: number): void {
    this.step(() => (turn === undefined ? this.session.cancelCorrection() : this.session.correct(turn)));
  }

  /** Makes a person's move, unless the tutor has something to say first. */
  async submitMove(move: Choice): Promise<void> {
    const { version } = this;
    if (!this.choosing || this.attempting) return;
    this.attempting = true;
    // If the tutor cannot be asked, the assessment has failed too and said why.
    const text =
      this.view.tutor && !this.session.correction
        ? await this.engine.ask((engine) => engine.warn(this.round, move)).catch(() => "")
        : "";
    this.attempting = false;
    if (version !== this.version) return;
    if (text) this.update({ warning: { text, move } });
    else this.applyMove(move);
  }

  /** A keep of the computer's dice is followed by its throw. */
  applyMove(move: Action): void {
    const { session } = this;
    const act = (): void => {
      session.apply(move);
      if ("keep" in move && session.state.throwsMade > 0 && session.phase === "throw" && !session.hasRealDice())
        session.apply({ roll: session.nextRoll });
    };
    this.stepWithCooldown(act, "hole" in move ? COOLDOWN_MS.afterHole : COOLDOWN_MS.usual);
  }

  get round(): RoundSoFar {
    const { game, state, turns } = this.session;
    return { game: specOf(game), players: state.players, turns: [...turns, state.turn] };
  }

  thinkAgain(): void {
    this.startCooldown(COOLDOWN_MS.usual);
    this.update({ warning: undefined });
  }

  private startCooldown(milliseconds: number): void {
    this.inCooldown = true;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.update({ inCooldown: false }), milliseconds);
  }

  private stepWithCooldown(act: () => void, rest = COOLDOWN_MS.usual): void {
    this.startCooldown(rest);
    this.step(act);
  }

  private step(act: () => void): void {
    // Another tab has moved, and the news is still on its way.
    if (this.store.isStale) return void this.restore();
    act();
    this.changed(false);
  }

  /** `watching` is for a change that another tab made. */
  private changed(watching: boolean): void {
    const version = ++this.version;
    const current = (): boolean => version === this.version;
    const complain = (error: unknown): void =>
      void (current() && this.update({ notice: { text: messageOf(error), restart: true }, solving: undefined }));
    const { session } = this;
    const risk = this.store.syncSession(session, !watching);
    if (risk && !this.notice?.restart)
      this.notice = { text: `${storageFailureReason()}, so ${risk}.`, record: () => this.session.record() };
    this.update({
      entry: new DiceEntry(session),
      scoreDialogHole: undefined,
      hinting: false,
      warning: undefined,
      assessed: false,
    });
    // Between a keep and its throw there is nothing new to assess.
    if (session.phase !== "throw" || session.state.throwsMade === 0) {
      this.assessing = this.engine
        .ask((engine) => engine.assess(this.round))
        .then((assessment) => current() && this.update({ assessment, assessed: true }), complain);
    }
    if (!session.board.over && !session.byHand && this.entry.entryMode === undefined)
      this.playBotStep(current, watching).catch(complain);
  }

  /** A bot's step follows from the seed, so it is the same whichever tab makes it. */
  private async playBotStep(current: () => boolean, watching: boolean): Promise<void> {
    const { session, round } = this;
    const wait = (this.view.quick ? 0 : PAUSE_MS) + (watching ? TAKE_OVER_MS : 0);
    const [choice] = await Promise.all([
      session.phase === "throw"
        ? undefined
        : this.engine.ask<Choice>((engine) => engine.decide(round, session.mover.strategy ?? "", session.decisionSeed)),
      new Promise((resolve) => setTimeout(resolve, wait)),
    ]);
    if (current()) this.step(() => session.apply(choice ?? { roll: session.nextRoll }));
  }
}
