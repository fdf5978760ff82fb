import { type Blame, type MessageParts, messageOf, option, quote, RunError, words } from "../../base/errors.js";
import { Timeout } from "../../base/heartbeat.js";
import { withRule } from "../../bots/confinement.js";
import { type Entrant, runsEngine } from "../../bots/entrant.js";
import { type FrameRows, MAX_ROWS, type ProgramAnswer } from "../../bots/mailbox.js";
import { ARRAYS_OFFER, ARRAYS_VERSION, arraysIn, fieldsIn, subjectOf } from "../../contract/array-protocol.js";
import { type Protocol, protocolOf } from "../../contract/exec-protocol.js";
import { asFault, IllegalMove } from "../../contract/fault.js";
import type { Player } from "../../contract/player.js";
import { readHole, readKeep } from "../../contract/step-player.js";
import type { Packed } from "../../dice/packed.js";
import type { Board } from "../../games/board.js";
import type { Game } from "../../games/game.js";
import { type ArrayLayout, type DecisionPoint, layoutOf } from "../../games/observations.js";
import { random } from "../../games/strategy-random.js";
import type { PlayingSolver } from "../../solver/lane-solver.js";
import { bestHoleFor, TurnPlanner, type Worths } from "../../solver/planner.js";
import { asciiJson } from "../../text/json.js";
import { askProgram, mailbox } from "./setup.js";

const NEW_MODULE = ". In Python, delete dice_caddie.py, and get a new one with: caddie new --numpy spare";

/** A program that cannot be started: bad input, not a fault in some position. */
export class MissingProgram extends RunError {}

/** What is known of one game's turn, and the decision in it that was last asked about. */
interface TurnInLane extends DecisionPoint {
  seed: number;
  head: string | undefined;
  /** Once the program has answered with values, the endings' worths. */
  worths: Worths | undefined;
  /** The hole that it has chosen with throws to spare. */
  earlyHole: number | undefined;
  /** Its answer to the decision that is about to be wanted: a keep or a hole, or what went wrong. */
  heard: number | Error | undefined;
}

/** An `exec:` program as a player, for many games at a time. It is sent lines of JSON, until it asks for arrays. */
export class ProgramPlayer implements Player {
  readonly lanes = MAX_ROWS;
  readonly batch = { enqueue: this.enqueue.bind(this), send: this.send.bind(this), awaitAnswers: this.hear.bind(this) };
  private readonly given: Entrant;
  private readonly entrant: number;
  private readonly protocol: Protocol;
  /** The end of every JSON question. */
  private readonly ending: string;
  private readonly planner: TurnPlanner;
  private readonly turns: TurnInLane[] = [];
  private queued: TurnInLane[] = [];
  private sent: TurnInLane[] = [];
  private usesArrays = false;
  /** Holds the rows that the main thread is to send. Copies of them would keep its garbage collector busy. */
  private shared = new SharedArrayBuffer(0);
  /** The first of the lanes whose values are in the planner, or −1. */
  private solvedFrom = -1;

  constructor(given: Entrant, game: Game, entrant: number, solver: PlayingSolver) {
    const options = Object.keys(given.options).length > 0 ? `,"options":${asciiJson(given.options)}` : "";
    this.given = given;
    this.entrant = entrant;
    this.protocol = protocolOf(game);
    this.ending = options + (runsEngine(given) ? ARRAYS_OFFER : "}");
    this.planner = new TurnPlanner(solver, true);
  }

  loadTurn(lane: number, board: Board, roll: Packed): void {
    const unknown = { head: undefined, worths: undefined, earlyHole: undefined, heard: undefined };
    this.turns[lane] = { board, seat: board.seat, roll, rollsLeft: 0, unused: 0, seed: 0, ...unknown };
  }

  solve(): void {}

  private enqueue(lane: number, _: Board, roll: Packed, rollsLeft: number, unused: number): void {
    const turn = this.turns[lane];
    // A tip may have thrown again where the program chose a hole.
    turn.heard = rollsLeft === 0 && unused > 0 ? turn.earlyHole : undefined;
    if (turn.worths || turn.heard !== undefined) return;
    turn.roll = roll;
    turn.rollsLeft = rollsLeft;
    turn.unused = unused;
    turn.seed = Math.floor(random() * 2 ** 31);
    this.queued.push(turn);
  }

  private questionFor(turn: TurnInLane): string {
    const { board, roll, rollsLeft, unused, seed } = turn;
    turn.head ??= this.protocol.head(board);
    const fields = `${turn.head},${this.protocol.tail(board, roll, rollsLeft, unused)},"seed":${seed}`;
    return `{"decide":"${rollsLeft > 0 ? "keep" : "hole"}",${fields}${this.ending}`;
  }

  /** Decisions that are asked about together are all at one size of table. */
  private rowsFor(turns: readonly TurnInLane[]): FrameRows {
    const [{ board }, count] = [turns[0], turns.length];
    const layout = layoutOf(board.game, board.players);
    const [width, actions] = [layout.features.length, layout.actions.length];
    const bytes = count * (4 + 2 * width + actions);
    if (this.shared.byteLength < bytes) this.shared = new SharedArrayBuffer(2 * bytes);
    const { seeds, observations, masks } = arraysIn(new Uint8Array(this.shared), count, layout);
    for (let row = 0; row < count; row++) {
      seeds[row] = turns[row].seed;
      layout.observe(turns[row], observations, row);
      layout.mask(turns[row], masks, row);
    }
    const subject = {
      ...subjectOf(board.game, board.players),
      only: board.toPosition().only,
      options: this.given.options,
    };
    return { subject, count, arrays: { seeds: [seeds], observations: [observations, width], masks: [masks, actions] } };
  }

  private send(singly = false): void {
    const { entrant, queued } = this;
    if (queued.length === 0) return;
    [this.sent, this.queued] = [queued, []];
    if (this.usesArrays) askProgram({ entrant, rows: this.rowsFor(queued) });
    else askProgram({ entrant, lines: queued.map((turn) => this.questionFor(turn)).join("\n"), singly });
  }

  private hear(singly = false): number {
    this.send(singly);
    const [{ sent, usesArrays }, began] = [this, performance.now()];
    [this.sent, this.solvedFrom] = [[], -1];
    if (sent.length === 0) return 0;
    const { answers, seconds } = mailbox.take(this.entrant);
    const unwaited = Math.max(0, seconds - (performance.now() - began) / 1000);
    const layout = usesArrays ? layoutOf(sent[0].board.game, sent[0].board.players) : undefined;
    let suspect = false;
    for (let at = 0; at < answers.length; at++) {
      const [turn, answer] = [sent[at], answers[at]];
      try {
        turn.worths = undefined;
        turn.heard =
          typeof answer === "number" ? readAction(turn, answer, layout as ArrayLayout) : this.read(turn, answer);
      } catch (thrown) {
        if (thrown instanceof RunError) throw thrown;
        turn.heard = asFault(thrown, this.entrant, turn.board, turn.roll, turn.rollsLeft, turn.unused);
        suspect ||= isBatched(answer);
      }
    }
    // A stray line would have put the answers out of step, so a fault among many is only believed when asked alone.
    if (suspect) this.queued = sent.filter((_, at) => isBatched(answers[at]));
    if (this.usesArrays !== usesArrays) this.queued = sent;
    return this.queued.length > 0 ? unwaited + this.hear(suspect) : unwaited;
  }

  private refuse(
    Refusal: typeof RunError,
    reason: string,
    advice: string | MessageParts = ".",
    kind: Blame["kind"] = "broken",
  ): never {
    const blame: Blame = { kind, entrants: [this.entrant], reason };
    const { access, text, target } = this.given;
    throw new Refusal(words`${access ? text : `exec:${target}`} ${reason}${advice}`, { blame });
  }

  /** A keep or a hole. Nothing if the answer was values, which are kept in the lane, or asked for arrays. */
  private read(turn: TurnInLane, { kind, text }: ProgramAnswer): number | undefined {
    const { board, roll, rollsLeft } = turn;
    if (kind === "missing") this.refuse(MissingProgram, text, this.given.access ? "." : ". Check the command.");
    if (kind === "excess") this.refuse(RunError, text, ".", "stuck");
    if (kind === "broken") this.refuse(RunError, text);
    if (kind === "stuck")
      this.refuse(
        RunError,
        text,
        words`, or raise ${option("startup")}.\n  It was asked: ${this.questionFor(turn)}`,
        kind,
      );
    if (kind === "late" || kind === "too-late") throw new Timeout(kind === "too-late");
    if (kind === "fault") throw new IllegalMove(messageOf(text));
    const { keep, hole, values, error, need, version } = fieldsIn(text);
    if (need === "arrays") {
      const mismatch = `speaks version ${quote(version)} of the array protocol, and this release speaks ${ARRAYS_VERSION}`;
      if (version !== ARRAYS_VERSION) this.refuse(MissingProgram, mismatch, NEW_MODULE);
      this.usesArrays = true;
      return undefined;
    }
    if (rollsLeft > 0 && keep !== undefined) return readKeep(keep, board, roll);
    if (rollsLeft === 0 && hole !== undefined) return readHole(hole, board, board.legalHoles(roll));
    if (values === undefined && typeof error === "string")
      throw new IllegalMove(this.given.access === "confined" ? withRule(messageOf(error)) : messageOf(error));
    if (values === undefined)
      throw new IllegalMove(
        `answered nonsense: ${quote(text)} is not like ${rollsLeft > 0 ? '{"keep":[6,6]}' : '{"hole":"sixes"}'}`,
      );
    turn.worths = this.protocol.readValues(values, board, roll, rollsLeft);
    return undefined;
  }

  /** The program's own choice, asking for it now if no notice was given. Nothing if its values are to decide. */
  private choice(lane: number, board: Board, roll: Packed, rollsLeft: number, unused = rollsLeft): number | undefined {
    const turn = this.turns[lane];
    if (turn.heard === undefined && !turn.worths) {
      this.enqueue(lane, board, roll, rollsLeft, unused);
      this.hear();
    }
    const { heard } = turn;
    turn.heard = undefined;
    if (typeof heard === "object") throw heard;
    return heard;
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const own = this.choice(lane, board, roll, rollsLeft);
    if (own !== undefined) return own as Packed;
    const { planner } = this;
    const first = lane - (lane % planner.lanes);
    if (this.solvedFrom !== first) {
      for (const [i, turn] of this.turns.slice(first, first + planner.lanes).entries())
        if (turn.worths) planner.load(i, turn.board, turn.worths, false);
      planner.solve();
      this.solvedFrom = first;
    }
    return planner.keep(lane - first, roll, rollsLeft);
  }

  hole(lane: number, board: Board, roll: Packed, unused: number): number {
    const own = this.choice(lane, board, roll, 0, unused);
    const { worths } = this.turns[lane];
    return worths ? bestHoleFor(board, worths[0], roll, unused) : (own as number);
  }
}

const isBatched = (answer: ProgramAnswer | number | undefined): boolean =>
  typeof answer === "object" && answer.kind === "batched";

/** A keep or a hole. To write a hole while throws are left is to stand first. */
function readAction(turn: TurnInLane, action: number, layout: ArrayLayout): number {
  const refusal = layout.refusal(turn, action);
  if (refusal) throw new IllegalMove(refusal);
  const choice = layout.choiceOf(action, turn.roll);
  turn.earlyHole = "hole" in choice ? choice.hole : undefined;
  if ("keep" in choice) return choice.keep;
  return turn.rollsLeft > 0 ? turn.roll : choice.hole;
}
