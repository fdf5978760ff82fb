import { option, quote, RunError, words } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { bestIn } from "../../contract/endings.js";
import { asFault, Foul } from "../../contract/fault.js";
import { Timeout } from "../../contract/heartbeat.js";
import type { Player } from "../../contract/player.js";
import { type Protocol, protocolOf } from "../../contract/questions.js";
import { readHole, readKeep } from "../../contract/step-player.js";
import type { Packed } from "../../dice/packed.js";
import { random } from "../../games/chance.js";
import { type Board, type Game, specOf } from "../../games/game.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { Entrant } from "../../runs/request.js";
import { playingSolver } from "../../solver/lane-solver.js";
import type { SolvedTurn } from "../../solver/turn.js";
import { type Answer, MOST_QUESTIONS } from "../entrants/mailbox.js";
import { askProgram } from "./sandbox.js";

/** A program that cannot be started: bad input, not a fault in some position. */
export class MissingProgram extends RunError {}

/** What is known of one game's turn. */
interface Lane {
  head: string;
  /** Once the program has answered with values: the endings' worths, and the mask of the open holes. */
  worth: Float64Array;
  open: number;
  /** In their place, the solved turn of a first seat whose values depend on the throws used. */
  timed?: SolvedTurn;
  /** Its answer to the decision that is about to be wanted: a keep or a hole, or what went wrong. */
  heard: number | Error | undefined;
}

type Asked = { lane: number; board: Board; roll: Packed; rollsLeft: number; question: string };

/** An `exec:` program as a player: a JSON line out for each decision, and one back, for many games at a time. */
export class ProgramPlayer implements Player {
  readonly lanes = MOST_QUESTIONS;
  readonly batch = { ask: this.ask.bind(this), hear: this.hear.bind(this) };
  private readonly given: Entrant;
  private readonly entrant: number;
  private readonly game: Game;
  private readonly protocol: Protocol;
  private readonly optionsField: string;
  private readonly turns: Lane[];
  private asked: Asked[] = [];
  /** The first of the lanes whose values are in the solver, or −1. */
  private solvedFrom = -1;

  constructor(given: Entrant, game: Game, entrant: number) {
    this.given = given;
    this.entrant = entrant;
    this.game = game;
    this.protocol = protocolOf(game);
    this.optionsField = Object.keys(given.options).length > 0 ? `,"options":${JSON.stringify(given.options)}` : "";
    this.turns = range(this.lanes).map(() => ({
      head: "",
      worth: new Float64Array(game.endingCount),
      open: 0,
      heard: undefined,
    }));
  }

  look(lane: number, board: Board): void {
    const turn = this.turns[lane];
    turn.head = this.protocol.head(board);
    turn.open = 0;
    turn.heard = undefined;
  }

  solve(): void {}

  private ask(lane: number, board: Board, roll: Packed, rollsLeft: number): void {
    const { head, open } = this.turns[lane];
    if (open !== 0) return;
    const fields = `${head},${this.protocol.tail(board, roll, rollsLeft)},"seed":${Math.floor(random() * 2 ** 31)}`;
    const question = `{"decide":"${rollsLeft > 0 ? "keep" : "hole"}",${fields}${this.optionsField}}`;
    this.asked.push({ lane, board, roll, rollsLeft, question });
  }

  private hear(singly = false): void {
    const { asked } = this;
    this.solvedFrom = -1;
    if (asked.length === 0) return;
    const { target: command, folder } = this.given;
    const questions = asked.map(({ question }) => question).join("\n");
    const answers = askProgram({ entrant: this.entrant, command, folder, game: specOf(this.game), questions, singly });
    let suspect = false;
    for (const [i, one] of asked.entries()) {
      const turn = this.turns[one.lane];
      try {
        turn.open = 0;
        turn.heard = this.read(one, answers[i]);
      } catch (thrown) {
        if (thrown instanceof RunError) throw thrown;
        turn.heard = asFault(thrown, this.entrant, one.board, one.roll, one.rollsLeft);
        suspect ||= answers[i].kind === "batched";
      }
    }
    // A stray line would have put the answers out of step, so a fault among many is only believed when asked alone.
    if (suspect) this.hear(true);
    this.asked = [];
  }

  /** A keep or a hole; nothing if the answer was values, which are kept in the lane. */
  private read({ lane, board, roll, rollsLeft, question }: Asked, { kind, text }: Answer): number | undefined {
    const name = `exec:${this.given.target}`;
    if (kind === "missing") throw new MissingProgram(`${name} ${text}. Check the command.`);
    if (kind === "stuck")
      throw new RunError(words`${name} ${text}, or raise ${option("startup")}.\n  It was asked: ${question}`);
    if (kind === "late" || kind === "too-late") throw new Timeout(kind === "too-late");
    if (kind === "fault") throw new Foul(text);
    const { keep, hole, values } = parseAnswer(text);
    if (rollsLeft > 0 && keep !== undefined) return readKeep(keep, board, roll);
    if (rollsLeft === 0 && hole !== undefined) return readHole(hole, board as CardBoard, board.legalHoles(roll));
    if (values === undefined)
      throw new Foul(
        `answered nonsense: ${quote(text)} is not like ${rollsLeft > 0 ? '{"keep":[6,6]}' : '{"hole":"sixes"}'}`,
      );
    const turn = this.turns[lane];
    turn.timed = this.protocol.readTimedValues?.(values, board);
    turn.open = turn.timed ? 1 : this.protocol.readValues(values, board, roll, rollsLeft, turn.worth);
    return undefined;
  }

  /** The program's own choice, asking for it now if no notice was given. Nothing if its values are to decide. */
  private choice(lane: number, board: Board, roll: Packed, rollsLeft: number): number | undefined {
    const turn = this.turns[lane];
    if (turn.heard === undefined && turn.open === 0) {
      this.ask(lane, board, roll, rollsLeft);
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
    const { timed } = this.turns[lane];
    if (timed) return timed.bestKeep(roll, rollsLeft);
    const solver = playingSolver(this.game);
    const first = lane - (lane % solver.lanes);
    if (this.solvedFrom !== first) {
      for (const [i, { worth, open }] of this.turns.slice(first, first + solver.lanes).entries())
        if (open !== 0) solver.load(i, worth, open);
      solver.solveKeeps();
      this.solvedFrom = first;
    }
    return solver.bestKeep(lane - first, roll, rollsLeft);
  }

  hole(lane: number, board: CardBoard, roll: Packed): number {
    const { worth } = this.turns[lane];
    return (
      this.choice(lane, board, roll, 0) ??
      bestIn(board.legalHoles(roll), (hole) => worth[board.game.endingAt(hole, roll)])
    );
  }
}

function parseAnswer(text: string): { keep?: unknown; hole?: unknown; values?: unknown } {
  try {
    return JSON.parse(text);
  } catch {
    // Python writes NaN and Infinity as they are, which JSON does not allow.
    const word = /[[,\s](NaN|-?Infinity)\b/.exec(text)?.[1];
    if (word) throw new Foul(`gave the value ${word}, which is not a finite number`);
    return {};
  }
}
