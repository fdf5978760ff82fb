import { messageOf } from "../../base/errors.js";
import { correctedText, stepText } from "../../coach/log.js";
import { Session } from "../../coach/session.js";
import { strategyAt } from "../../contract/levels.js";
import { pack } from "../../dice/packed.js";
import { PAGE_FORMAT } from "../../games/board.js";
import { getGame } from "../../games/game.js";
import type { Action, Choice } from "../../games/turn.js";
import type { PositionAdvice, ReviewableGame } from "../engine/services.js";
import { Address, type OpenScreen } from "./address.js";
import { botStep, roundOf } from "./bot-step.js";
import { CurrentGameStore, type Notice } from "./current-game-store.js";
import { DiceEntry, type EntryMode } from "./dice-entry.js";
import { Durability } from "./durability.js";
import { EngineHost } from "./engine-host.js";
import { keepCard } from "./files.js";
import { NOTHING_HELD, SETTINGS_KEY, Settings } from "./settings.js";
import { saveWeights } from "./storage.js";
import { choiceKey, diceOnTable, heldDice } from "./table-dice.js";

/**
 * After a person's move the main button ignores presses, so that even a slow double tap is one action. It need not rest as
 * long after a hole, when all that can follow is a first throw.
 */
const COOLDOWN_MS = { usual: 900, afterHole: 400 };

/** A newcomer's opponent. */
export const FIRST_LEVEL = 2;

/** All that the page shows about one position. Every change of the game replaces it whole, so nothing is left over. */
interface PositionView {
  entry: DiceEntry;
  assessment?: PositionAdvice;
  /** Settles when the assessment arrives or fails. */
  assessing?: Promise<unknown>;
  hinting?: boolean;
  /** Whether the tutor is being asked about a move. */
  attempting?: boolean;
  warning?: { text: string; move: Choice };
  /** What Undo, Redo or a correction did to get here. */
  stepTaken?: string;
}

/** What each part of the page is given. */
export type PageProps = { controller: Controller };
/** What a dialog is given. */
export type ScreenProps = PageProps & { screen: OpenScreen; close(): void };

function firstGame(): Session {
  return Session.start(getGame("golf"), [{}, { strategy: strategyAt(FIRST_LEVEL) }]);
}

/** The game in play, and a person's actions on it. Components draw it and call it; the rules are all in `Session`. */
export class Controller {
  session: Session = firstGame();
  now: PositionView = { entry: new DiceEntry(this.session) };
  inCooldown = false;
  notice: Notice | undefined;
  /** The record that was last opened for review, and what is wrong with it, if anything. */
  opened: { games: ReviewableGame[]; note?: string } | undefined;
  readonly address: Address;
  readonly settings: Settings;
  readonly store: CurrentGameStore;
  readonly host: EngineHost;
  readonly durability: Durability;
  readonly draw: () => void;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(draw: () => void) {
    this.draw = draw;
    this.address = new Address(draw);
    this.settings = new Settings(draw);
    this.store = new CurrentGameStore(this.address);
    this.host = new EngineHost(draw);
    this.durability = new Durability(draw);
    addEventListener("storage", ({ key }) => {
      this.settings.reload();
      if (this.store.isStale) this.restore();
      this.show(key === SETTINGS_KEY ? { warning: undefined } : {});
    });
  }

  show(change: Partial<PositionView>): void {
    Object.assign(this.now, change);
    this.draw();
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
    this.draw();
  }

  /** Goes on with the same game and a new worker. */
  restartEngine(): void {
    this.host.resume(this.session.game, true);
    this.changed(true);
  }

  /** Takes up the saved game: at the start, or while `watching` another tab that has moved. */
  restore(watching = true): void {
    const { session = firstGame(), notice } = this.store.read();
    const dropped = this.session.correction && { text: "Another tab has moved, so the correction is dropped." };
    const isSameGame = session.game === this.session.game && session.setup.seed === this.session.setup.seed;
    if (!isSameGame) this.host.resume(session.game, watching);
    this.notice = notice ?? dropped;
    this.session = session;
    this.changed(watching);
  }

  /** Replaces the game in play. If the weights are refused, it throws and nothing has changed. */
  async start(session: Session, weights?: Uint8Array, notice?: Notice): Promise<void> {
    await this.host.start(session.game, this.session.game, weights);
    const lost = !saveWeights(weights) && weights;
    this.notice = lost ? { text: "This browser will not store the weights, so a reload would drop them." } : notice;
    this.settings.set({ held: NOTHING_HELD });
    keepCard(session.game);
    this.store.begin(session);
    this.session = session;
    this.changed(false);
  }

  /** Whether a person is to choose among the dice on the table. */
  get choosing(): boolean {
    return this.session.byHand && this.session.state.choosing && this.now.entry.entryMode === undefined;
  }

  get held(): boolean[] {
    return heldDice(this.session, this.settings.values);
  }

  hold(dice: boolean[]): void {
    if (!this.choosing || this.session.phase !== "keep") return;
    this.now.warning = undefined;
    this.inCooldown = false;
    this.settings.set({ held: { at: choiceKey(this.session), dice } });
  }

  toggle(die: number): void {
    this.hold(this.held.map((held, other) => held !== (other === die)));
  }

  /** The main button: the next round, the first throw, or throwing the dice that are not held. */
  proceed(): void {
    const { session, held } = this;
    if (this.inCooldown || this.now.entry.entryMode !== undefined) return;
    if (session.phase === "round-over") this.step(() => session.nextRound(), COOLDOWN_MS.usual);
    else if (session.byHand && session.phase === "throw") this.applyMove({ roll: session.nextRoll });
    else if (session.byHand && session.phase === "keep")
      this.submitMove({ keep: pack(diceOnTable(session).faces.filter((_, die) => held[die])) });
  }

  enterAs(way: EntryMode): void {
    this.now.entry.choose(way);
    this.show({ hinting: false, warning: undefined });
  }

  /** Enters one real die, or without a face takes the last one out again. */
  enterFace(face?: number): void {
    const { entry } = this.now;
    if (!entry.takesFaces) return;
    const move = face === undefined ? void entry.erase() : entry.add(face);
    if (move) return void this.applyMove(move);
    this.inCooldown = false;
    this.show({ stepTaken: undefined });
  }

  get canUndo(): boolean {
    return this.now.entry.faces.length > 0 || this.session.canUndo;
  }

  get canRedo(): boolean {
    const { faces, erased } = this.now.entry;
    return erased.length > 0 || (faces.length === 0 && this.session.canRedo);
  }

  /** Takes back the last real die that was entered, or else the last step of the game. */
  undo(): void {
    const { session } = this;
    if (this.now.entry.faces.length > 0) this.enterFace();
    else if (session.canUndo) this.step(() => stepText(session, session.undo(), true, PAGE_FORMAT));
  }

  redo(): void {
    const { session } = this;
    const face = this.now.entry.erased.at(-1);
    if (face) this.enterFace(face);
    else if (this.canRedo) this.step(() => stepText(session, session.redo(), false, PAGE_FORMAT));
  }

  /** Starts correcting `turn`. Without one, cancels the correction. */
  correct(turn?: number): void {
    this.step(() => (turn === undefined ? this.session.cancelCorrection() : this.session.correct(turn)));
  }

  /** Makes a person's move, unless the tutor has something to say first. */
  async submitMove(move: Choice): Promise<void> {
    const { now, session } = this;
    if (!this.choosing || now.attempting) return;
    now.attempting = true;
    // If the tutor cannot be asked, the assessment has failed too and said why.
    const text =
      this.settings.values.tutor && !session.correction
        ? await this.host.engine.ask((engine) => engine.warn(roundOf(session), move)).catch(() => "")
        : "";
    now.attempting = false;
    if (now !== this.now) return;
    if (text) this.show({ warning: { text, move } });
    else this.applyMove(move);
  }

  /** A keep of the computer's dice is followed by its throw. */
  applyMove(move: Action): void {
    const { session, settings } = this;
    const { correction } = session;
    const act = (): string | undefined => {
      session.apply(move);
      if ("keep" in move && session.state.throwsMade > 0 && session.phase === "throw" && !session.hasRealDice())
        session.apply({ roll: session.nextRoll });
      // Dice that come up again after an Undo are as free as they were the first time.
      if (settings.values.held.at === choiceKey(session)) settings.set({ held: NOTHING_HELD });
      return correction && !session.correction ? correctedText(session, correction, PAGE_FORMAT) : undefined;
    };
    this.step(act, "hole" in move ? COOLDOWN_MS.afterHole : COOLDOWN_MS.usual);
  }

  thinkAgain(): void {
    this.rest(COOLDOWN_MS.usual);
    this.show({ warning: undefined });
  }

  private rest(milliseconds: number): void {
    this.inCooldown = true;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.inCooldown = false;
      this.draw();
    }, milliseconds);
  }

  /** Changes the game. If `act` gives a text, that says what it did. */
  private step(act: () => unknown, cooldown?: number): void {
    // Another tab has moved, and the news is still on its way.
    if (this.store.isStale) return void this.restore();
    const said = act();
    if (cooldown) this.rest(cooldown);
    this.changed(false, typeof said === "string" ? said : undefined);
  }

  /** `watching` is for a change that another tab made. */
  private changed(watching: boolean, stepTaken?: string): void {
    const { session, host, address } = this;
    const now: PositionView = { entry: new DiceEntry(session), stepTaken };
    const complain = (error: unknown): void =>
      void (now === this.now && host.report({ trouble: messageOf(error), solving: undefined }));
    this.now = now;
    if (!watching) this.store.save(session);
    for (const screen of address.screens) if (screen.name === "score") address.close(screen);
    // Between a keep and its throw there is nothing new to assess.
    if (session.phase !== "throw" || session.state.throwsMade === 0)
      now.assessing = host.engine
        .ask((engine) => engine.assess(roundOf(session)))
        .then((assessment) => now === this.now && this.show({ assessment }), complain);
    if (!session.board.over && !session.byHand && now.entry.entryMode === undefined)
      botStep(session, host.engine, this.settings.values.quick, watching)
        .then((action) => now === this.now && this.step(() => session.apply(action)))
        .catch(complain);
    this.draw();
  }
}
