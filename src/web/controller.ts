import { lastTurnText, resultText } from "../coach/scoreboard.js";
import { Session } from "../coach/session.js";
import { parseSeed } from "../dice/generator.js";
import { countOf, NO_DICE, type Packed, pack, sizeOf, unpack, without } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import { getGame, specOf } from "../games/game.js";
import type { Choice } from "../games/turn.js";
import { keepsIn, throwsOf } from "../games/turn.js";
import { messageOf } from "../input/errors.js";
import type { Engine } from "./engine.js";
import { startEngine } from "./engine.js";
import type { Assessment, Moment } from "./engine-worker.js";
import { GAME_KEY, keepAside, loadView, openGame, savedGame, saveGame, saveView, type View } from "./storage.js";

/** The pause before each of a bot's steps, so that a person can follow them. */
const PAUSE_MS = 650;
const LOG_LENGTH = 60;

export interface Notice {
  text: string;
  /** A damaged saved game, to download. */
  record?: string;
}

function firstGame(): Session {
  const participants = [
    { name: "You", strategy: null },
    { name: "champion", strategy: "champion" },
  ];
  return new Session(getGame("golf"), { seed: parseSeed(undefined), participants, rounds: 1, manualDice: false });
}

/** The page's state, and every action on it. Components draw it and call it; the rules are all in `Session`. */
export class Controller {
  session: Session = firstGame();
  view: View = loadView();
  log: { id: number; text: string }[] = [];
  assessment: Assessment | undefined;
  /** Whether `assessment` is of the game as it stands, and not of a moment ago. */
  assessed = false;
  hinting = false;
  warning: { text: string; move: Choice } | undefined;
  notice: Notice | undefined;
  /** The share of the card that is solved, while that is under way. */
  solving: number | undefined;
  readonly engine: Engine;
  private readonly draw: () => void;
  /** Counts changes, so that an answer about an earlier position is dropped. */
  private version = 0;
  private said = 0;

  constructor(draw: () => void) {
    this.draw = draw;
    this.engine = startEngine(
      (share) => this.update({ solving: share < 1 ? share : undefined }),
      (text) => this.update({ notice: { text } }),
    );
    addEventListener("storage", ({ key }) => key === GAME_KEY && this.restore(false));
  }

  update(
    change: Partial<Pick<Controller, "solving" | "notice" | "hinting" | "warning" | "assessment" | "assessed">>,
  ): void {
    Object.assign(this, change);
    this.draw();
  }

  setView(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    saveView(this.view);
    this.draw();
  }

  /** Takes up the saved game. One that another tab is playing is only watched, so that its bots move once. */
  async restore(drive: boolean): Promise<void> {
    const record = savedGame();
    const opened = record === null ? undefined : await openGame(record).catch((error) => messageOf(error));
    if (record !== null && (typeof opened === "string" || opened?.cut)) {
      keepAside(record);
      this.notice = {
        text: `Your saved game is damaged (${typeof opened === "string" ? opened : "it breaks off"}) and has been kept aside.`,
        record,
      };
    }
    this.start(typeof opened === "object" ? opened.session : firstGame(), drive);
  }

  start(session: Session, drive = true): void {
    if (session.game !== this.session.game && this.notice?.record === undefined) this.notice = undefined;
    this.session = session;
    this.log = [];
    this.assessment = undefined;
    this.say(session.board.over ? resultText(session) : lastTurnText(session));
    this.changed(drive);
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
    if (session.phase === "round-over") this.step(() => session.nextRound());
    else if (this.personToMove && session.phase === "throw") this.step(() => this.throwDice());
    else if (this.personToMove && session.phase === "keep")
      this.attempt({ keep: pack(this.dice.faces.filter((_, die) => held[die])) });
  }

  /** Makes a person's move, unless the tutor has something to say first. */
  async attempt(move: Choice): Promise<void> {
    const { version } = this;
    if (!this.choosing) return;
    const text = this.view.tutor ? await this.engine.warn(this.moment, move) : undefined;
    if (version !== this.version) return;
    if (text) this.update({ warning: { text, move } });
    else this.make(move);
  }

  make(move: Choice): void {
    const { session } = this;
    this.step(() => {
      session.apply(move);
      if (session.phase === "throw" && !session.state.finishedTurn) this.throwDice();
    });
  }

  private throwDice(): void {
    const { session } = this;
    const { state, mover, game } = session;
    const kept = state.roll;
    const thrown = [...formatPacked(without(session.throwDice(), kept), game)].join(" ");
    const keeping =
      state.turn.actions.length === 0 ? "" : ` kept ${[...formatPacked(kept, game)].join(" ") || "none"} and`;
    this.say(`${mover.name}${keeping} threw ${thrown}.`);
  }

  private say(text: string): void {
    if (text) this.log = [...this.log.slice(1 - LOG_LENGTH), { id: this.said++, text }];
  }

  private get moment(): Moment {
    const { game, state, turns } = this.session;
    return { game: specOf(game), players: state.players, turns: [...turns, state.turn] };
  }

  private step(act: () => void): void {
    const { session } = this;
    const { turns } = session;
    const before = turns.length;
    act();
    if (turns.length > before) this.say(lastTurnText(session));
    if (turns.length > before && session.board.over) this.say(resultText(session));
    this.changed(true);
  }

  private changed(drive: boolean): void {
    const version = ++this.version;
    const current = (): boolean => version === this.version;
    const complain = (error: unknown): void => this.update({ notice: { text: messageOf(error) } });
    if (drive && !saveGame(this.session))
      this.notice ??= { text: "This browser will not store the game, so a reload would lose it." };
    this.update({ hinting: false, warning: undefined, assessed: false });
    // Between a keep and its throw there is nothing new to assess.
    if (this.session.phase !== "throw" || this.session.state.turn.actions.length === 0) {
      this.engine
        .assess(this.moment)
        .then((assessment) => current() && this.update({ assessment, assessed: true }), complain);
    }
    if (drive && !this.session.board.over && !this.personToMove) this.botSteps(current).catch(complain);
  }

  private async botSteps(current: () => boolean): Promise<void> {
    const { session } = this;
    const pause = new Promise((resolve) => setTimeout(resolve, this.view.quick ? 0 : PAUSE_MS));

    const [choice] = await Promise.all([
      session.phase === "throw"
        ? undefined
        : this.engine.decide(this.moment, session.mover.strategy ?? "", session.decisionSeed),
      pause,
    ]);
    if (current()) this.step(() => (choice === undefined ? this.throwDice() : session.apply(choice)));
  }
}
