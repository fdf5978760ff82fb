import { type Blame, messageOf, option, quote, RunError, words } from "../../base/errors.js";
import { Timeout } from "../../base/heartbeat.js";
import type { Entrant } from "../../bots/entrant.js";
import { MAX_QUESTIONS, type ProgramAnswer } from "../../bots/mailbox.js";
import { type Protocol, protocolOf } from "../../contract/exec-protocol.js";
import { asFault, IllegalMove } from "../../contract/fault.js";
import type { Player } from "../../contract/player.js";
import { readHole, readKeep } from "../../contract/step-player.js";
import type { Packed } from "../../dice/packed.js";
import type { Board } from "../../games/board.js";
import { type Game, specOf } from "../../games/game.js";
import { random } from "../../games/strategy-random.js";
import type { PlayingSolver } from "../../solver/lane-solver.js";
import { bestHoleFor, TurnPlanner, type Worths } from "../../solver/planner.js";
import { askProgram } from "./setup.js";

/** A program that cannot be started: bad input, not a fault in some position. */
export class MissingProgram extends RunError {}

/** What is known of one game's turn. */
interface TurnInLane {
  head: string;
  /** Once the program has answered with values, the endings' worths. */
  valued?: { board: Board; worths: Worths };
  /** Its answer to the decision that is about to be wanted: a keep or a hole, or what went wrong. */
  heard?: number | Error;
}

type PendingQuestion = {
  lane: number;
  board: Board;
  roll: Packed;
  rollsLeft: number;
  unused: number;
  question: string;
};

/** An `exec:` program as a player: a JSON line out for each decision, and one back, for many games at a time. */
export class ProgramPlayer implements Player {
  readonly lanes = MAX_QUESTIONS;
  readonly batch = { enqueue: this.ask.bind(this), awaitAnswers: this.hear.bind(this) };
  private readonly given: Entrant;
  private readonly entrant: number;
  private readonly game: Game;
  private readonly protocol: Protocol;
  private readonly optionsField: string;
  private readonly planner: TurnPlanner;
  private readonly turns: TurnInLane[] = [];
  private asked: PendingQuestion[] = [];
  /** The first of the lanes whose values are in the planner, or −1. */
  private solvedFrom = -1;

  constructor(given: Entrant, game: Game, entrant: number, solver: PlayingSolver) {
    this.given = given;
    this.entrant = entrant;
    this.game = game;
    this.protocol = protocolOf(game);
    this.optionsField = Object.keys(given.options).length > 0 ? `,"options":${JSON.stringify(given.options)}` : "";
    this.planner = new TurnPlanner(solver, true);
  }

  loadTurn(lane: number, board: Board): void {
    this.turns[lane] = { head: this.protocol.head(board), valued: undefined, heard: undefined };
  }

  solve(): void {}

  private ask(lane: number, board: Board, roll: Packed, rollsLeft: number, unused: number): void {
    const { head, valued } = this.turns[lane];
    if (valued) return;
    const fields = `${head},${this.protocol.tail(board, roll, rollsLeft, unused)},"seed":${Math.floor(random() * 2 ** 31)}`;
    const question = `{"decide":"${rollsLeft > 0 ? "keep" : "hole"}",${fields}${this.optionsField}}`;
    this.asked.push({ lane, board, roll, rollsLeft, unused, question });
  }

  private hear(singly = false): void {
    const { asked } = this;
    this.solvedFrom = -1;
    if (asked.length === 0) return;
    const { target: command, launch = command, folder } = this.given;
    const questions = asked.map(({ question }) => question).join("\n");
    const answers = askProgram({
      entrant: this.entrant,
      command,
      launch,
      folder,
      game: specOf(this.game),
      questions,
      singly,
    });
    let suspect = false;
    this.asked = [];
    for (const [i, one] of asked.entries()) {
      const turn = this.turns[one.lane];
      try {
        turn.valued = undefined;
        turn.heard = this.read(one, answers[i]);
      } catch (thrown) {
        if (thrown instanceof RunError) throw thrown;
        turn.heard = asFault(thrown, this.entrant, one.board, one.roll, one.rollsLeft, one.unused);
        suspect ||= answers[i].kind === "batched";
      }
    }
    // A stray line would have put the answers out of step, so a fault among many is only believed when asked alone.
    if (!suspect) return;
    this.asked = asked.filter((_, i) => answers[i].kind === "batched");
    this.hear(true);
  }

  /** A keep or a hole; nothing if the answer was values, which are kept in the lane. */
  private read(
    { lane, board, roll, rollsLeft, question }: PendingQuestion,
    { kind, text }: ProgramAnswer,
  ): number | undefined {
    const name = `exec:${this.given.target}`;
    if (kind === "missing" || kind === "stuck") {
      const blame: Blame = { kind: kind === "missing" ? "broken" : kind, entrants: [this.entrant], reason: text };
      if (kind === "missing") throw new MissingProgram(`${name} ${text}. Check the command.`, { blame });
      throw new RunError(words`${name} ${text}, or raise ${option("startup")}.\n  It was asked: ${question}`, {
        blame,
      });
    }
    if (kind === "late" || kind === "too-late") throw new Timeout(kind === "too-late");
    if (kind === "fault") throw new IllegalMove(text);
    const { keep, hole, values, error } = parseAnswer(text);
    if (rollsLeft > 0 && keep !== undefined) return readKeep(keep, board, roll);
    if (rollsLeft === 0 && hole !== undefined) return readHole(hole, board, board.legalHoles(roll));
    if (values === undefined && typeof error === "string") throw new IllegalMove(messageOf(error));
    if (values === undefined)
      throw new IllegalMove(
        `answered nonsense: ${quote(text)} is not like ${rollsLeft > 0 ? '{"keep":[6,6]}' : '{"hole":"sixes"}'}`,
      );
    this.turns[lane].valued = { board, worths: this.protocol.readValues(values, board, roll, rollsLeft) };
    return undefined;
  }

  /** The program's own choice, asking for it now if no notice was given. Nothing if its values are to decide. */
  private choice(lane: number, board: Board, roll: Packed, rollsLeft: number, unused = rollsLeft): number | undefined {
    const turn = this.turns[lane];
    if (turn.heard === undefined && !turn.valued) {
      this.ask(lane, board, roll, rollsLeft, unused);
      this.hear();
    }
    const { heard } = turn;
    turn.heard = undefined;
    if (heard instanceof Error) throw heard;
    return heard;
  }

  keep(lane: number, board: Board, roll: Packed, rollsLeft: number): Packed {
    const own = this.choice(lane, board, roll, rollsLeft);
    if (own !== undefined) return own as Packed;
    const { planner } = this;
    const first = lane - (lane % planner.lanes);
    if (this.solvedFrom !== first) {
      for (const [i, { valued }] of this.turns.slice(first, first + planner.lanes).entries())
        if (valued) planner.load(i, valued.board, valued.worths, false);
      planner.solve();
      this.solvedFrom = first;
    }
    return planner.keep(lane - first, roll, rollsLeft);
  }

  hole(lane: number, board: Board, roll: Packed, unused: number): number {
    const own = this.choice(lane, board, roll, 0, unused);
    const { valued } = this.turns[lane];
    return valued ? bestHoleFor(board, valued.worths[0], roll, unused) : (own as number);
  }
}

function parseAnswer(text: string): Partial<Record<"keep" | "hole" | "values" | "error", unknown>> {
  try {
    return JSON.parse(text);
  } catch {
    // Python writes NaN and Infinity as they are, which JSON does not allow.
    const word = /[[,\s](NaN|-?Infinity)\b/.exec(text)?.[1];
    if (word) throw new IllegalMove(`gave the value ${word}, which is not a finite number`);
    return {};
  }
}
