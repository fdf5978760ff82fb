import { memoize } from "../base/lists.js";
import type { Packed } from "../dice/packed.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import { type CardViews, READ_DICE } from "../games/scorecard/card-view.js";
import { recordingDraws } from "../games/strategy-random.js";
import { Fault } from "./fault.js";
import { KeepMemo, UNKNOWN, VARIES } from "./keep-memo.js";
import { askWithEffects, CheckSchedule } from "./memo-checks.js";
import type { Player } from "./player.js";

/** The turn after which audits begin. Until then, a strategy is asked just what it would be with no memo. */
const FIRST_AUDIT = 4096;
/** For this many turns, every one is checked. */
const PROBATION = 12_288;
/** If none of a strategy's keeps could be memoized in this many turns, the memo is given up. */
const GIVE_UP_AFTER = 1024;
/** During probation, one turn in this many is watched. After it, each one that is checked. */
const WATCH_EVERY = 13;

/** A `StepPlayer`, which can be told how to hand out the cards for one question. */
interface Steps {
  readonly views: CardViews;
  keep(lane: number, board: Board, roll: Packed, rollsLeft: number, views?: CardViews): Packed;
  hole(lane: number, board: Board, roll: Packed, unused: number, views?: CardViews): number;
}

/** Asks for one keep or hole. */
type StepQuery = (board: Board, views?: CardViews) => number;
/** Asks a question again, and says whether the answer is the same. */
type Repeat = () => boolean;
/** A turn's questions: those that the memo can answer, and the others. */
type Audit = { board: Board; memoized: Repeat[]; others: Repeat[] };

/** Tells the first turns of games on a scorecard apart. Undefined for any other turn. */
function openingOf(board: Board): number | undefined {
  return board.game.hasCard ? board.memoKey() : undefined;
}

/**
 * Plays as its `StepPlayer` does, but does not ask again for a keep that depended only on the dice and the throws left, or
 * in poker dice on a position that it has met. It gives that up for good at any sign that the strategy is not pure: an
 * answer that changes, a position that is read after its decision, output, or an audit that fails.
 *
 * In a *checked* turn the strategy is asked everything, and its keeps are compared with the memo. Some checked turns are
 * *watched*: reads, draws and output are noted too. Some watched turns are *audited*: their questions are repeated afterwards.
 */
export class MemoizedSteps implements Player {
  readonly lanes = 1;
  readonly stepwise = true;
  private readonly player: Steps;
  private readonly schedule = new CheckSchedule(PROBATION);
  private readonly byDice: KeepMemo;
  private readonly byPosition = new Map<number, KeepMemo>();
  /** Stands in where nothing is memoized. */
  private readonly none: KeepMemo;
  /** Answers in a game's first turn. That is always the same position, so even those that read all of it must repeat. */
  private readonly openings = new Map<string, number>();
  private disabled = false;
  private hasMemoized = false;
  /** The memoized questions of the last audited turn that had any. */
  private staleKeeps: Repeat[] = [];
  // These are of the turn under way.
  private memo: KeepMemo;
  private checking = false;
  private watching = false;
  private audit: Audit | undefined;

  constructor(player: Steps, game: Game) {
    this.player = player;
    this.byDice = new KeepMemo(game);
    this.none = new KeepMemo(game, VARIES);
    this.memo = this.none;
  }

  loadTurn(_lane: number, board: Board): void {
    if (this.audit) this.finishAudit(this.audit);
    this.memo = this.disabled ? this.none : board.game.hasCard ? this.byDice : this.memoAt(board);
    this.checking = !this.disabled && this.schedule.next();
    this.watching = this.checking && this.beginCheck(board);
  }

  /** Says whether the turn is to be watched, and begins its audit if that is due. */
  private beginCheck(board: Board): boolean {
    const { turns } = this.schedule;
    this.disabled ||= turns > GIVE_UP_AFTER && !this.hasMemoized;
    const sampled = turns >= PROBATION || turns % WATCH_EVERY === 0;
    if (sampled && turns > FIRST_AUDIT && this.hasMemoized)
      this.audit = { board: board.clone(), memoized: [], others: [] };
    return sampled || (turns <= FIRST_AUDIT && this.hasMemoized && openingOf(board) !== undefined);
  }

  private memoAt(board: Board): KeepMemo {
    const key = board.memoKey();
    return key === undefined ? this.none : memoize(this.byPosition, key, () => new KeepMemo(board.game));
  }

  isReady(): boolean {
    return true;
  }

  solve(): void {}

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const known = this.memo.get(roll, rollsLeft);
    if (known >= 0 && !this.checking) return known;
    if (this.watching || (known === UNKNOWN && !this.checking)) return this.watchKeep(board, roll, rollsLeft, known);
    const keep = this.player.keep(lane, board, roll, rollsLeft);
    if (known >= 0) this.disabled ||= keep !== known;
    return keep;
  }

  hole(lane: number, board: Board, roll: Packed, unused: number): number {
    return this.watching ? this.watchHole(board, roll, unused) : this.player.hole(lane, board, roll, unused);
  }

  private watchKeep(board: Board, roll: Packed, rollsLeft: number, known: Packed): Packed {
    const ask: StepQuery = (on, views) => this.player.keep(0, on, roll, rollsLeft, views);
    const { answer, memoizable } = this.watch(board, `keep ${roll} ${rollsLeft}`, ask, known !== VARIES);
    const keep = memoizable ? (answer as Packed) : VARIES;
    if (known === UNKNOWN) this.memo.set(roll, rollsLeft, keep);
    else this.disabled ||= keep !== known;
    this.hasMemoized ||= memoizable;
    return answer as Packed;
  }

  private watchHole(board: Board, roll: Packed, unused: number): number {
    const ask: StepQuery = (on, views) => this.player.hole(0, on, roll, unused, views);
    return this.watch(board, `hole ${roll} ${unused}`, ask, false).answer;
  }

  /** Asks a question, and gives up the memo at a sign of impurity. `name` tells the question from others in its position. */
  private watch(
    board: Board,
    name: string,
    ask: StepQuery,
    mayMemoize: boolean,
  ): { answer: number; memoizable: boolean } {
    let reads = READ_DICE;
    let answered = false;
    const views = this.player.views.watchedBy((what) => {
      reads |= what;
      this.disabled ||= answered;
    });
    const { answer, draws, output, pure } = askWithEffects(() => ask(board, views));
    answered = true;
    this.disabled ||= output;
    const opening = openingOf(board);
    if (pure && opening !== undefined)
      this.disabled ||= memoize(this.openings, `${name} ${opening}`, () => answer) !== answer;
    const memoizable = mayMemoize && pure && reads === READ_DICE;
    const { audit } = this;
    audit?.[memoizable ? "memoized" : "others"].push(
      () => recordingDraws(() => ask(audit.board), [], draws) === answer,
    );
    return { answer, memoizable };
  }

  /**
   * A strategy may store state in `keep` and read it later in the turn, and a memo hit skips that write. So after the
   * memoized questions of an earlier turn, this turn's others must still get the same answers.
   */
  private finishAudit({ memoized, others }: Audit): void {
    this.audit = undefined;
    try {
      if (others.length > 0 && this.staleKeeps.length > 0)
        this.disabled ||= [...this.staleKeeps, ...others].map((same) => same()).includes(false);
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      this.disabled = true;
    }
    if (memoized.length > 0) this.staleKeeps = memoized;
  }
}
