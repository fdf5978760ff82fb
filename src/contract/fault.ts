import { type Blame, InputError, type MessageParts, messageOf, option, RunError, words } from "../base/errors.js";
import { isOverdue, Timeout } from "../base/heartbeat.js";
import type { Packed } from "../dice/packed.js";
import type { Board, Position } from "../games/board.js";
import { GameState } from "../games/state.js";
import { pluralize } from "../text/numbers.js";

/** A move that breaks the contract. The message says what the strategy did: "kept 66, which…". */
export class IllegalMove extends Error {}

/** A strategy's fault, as plain data that can cross threads. */
export interface FaultReport {
  /** The strategy's place among the run's entrants. */
  entrant: number;
  cause: string;
  position: Position;
  /** Set if it ran out of time; `fatal` if that was once too often, so that the run is to end. */
  timedOut?: { fatal: boolean };
}

export class Fault extends Error {
  readonly report: FaultReport;

  constructor(report: FaultReport) {
    super(report.cause);
    this.report = report;
  }
}

/** The line of a user's file that an error came from. Users' files show in a stack by path, and the engine's by URL. */
function placeOf(thrown: unknown): string {
  const stack = thrown instanceof Error ? String(thrown.stack) : "";
  const place = /^\s+at (?!.*(?:file:|node:|node_modules)).*[\\/]([^\\/]+:\d+):\d+\)?$/m.exec(stack);
  return place ? ` (${place[1]})` : "";
}

/** The error to throw for whatever came out of a decision. A `RunError` is not a fault: it ends the run. */
export function asFault(
  thrown: unknown,
  entrant: number,
  board: Board,
  roll: Packed,
  rollsLeft: number,
  unused = rollsLeft,
): Error {
  if (thrown instanceof RunError) {
    const blame: Blame = { kind: "broken", entrants: [entrant], reason: `threw ${messageOf(thrown)}` };
    return thrown.blame || entrant < 0 ? thrown : new RunError(thrown.wording, { cause: thrown, blame });
  }
  const late = thrown instanceof Timeout ? thrown : isOverdue(entrant) ? new Timeout(false) : undefined;
  const position = GameState.rolled(board, roll, rollsLeft, unused).toPosition();
  if (late) return new Fault({ entrant, cause: late.message, position, timedOut: { fatal: late.fatal } });
  const kind = thrown instanceof Error && !(thrown instanceof InputError) ? `${thrown.name}: ` : "";
  const cause = thrown instanceof IllegalMove ? thrown.message : `threw ${kind}${messageOf(thrown)}${placeOf(thrown)}`;
  return new Fault({ entrant, cause, position });
}

/** Refuses a promise, and handles it so that a late rejection cannot fail some other work. */
export function refusePromise(answer: unknown, from: string): void {
  if (typeof (answer as PromiseLike<unknown> | null)?.then !== "function") return;
  Promise.resolve(answer).catch(() => {});
  throw new IllegalMove(`returned a promise from ${from}. Decisions cannot be async; do such work in prepare`);
}

/** Refuses an answer that came too late. */
export function checkInTime(entrant: number): void {
  if (isOverdue(entrant)) throw new Timeout(false);
}

export function tooManyTimeouts(most: number): MessageParts {
  return words`That is more than ${pluralize(most, "timeout")}. Look for an endless loop, or raise ${option("timeout")} or ${option("maxTimeouts")}.`;
}

/** The blame for having run out of time too often. `fault` is the last time, if its position is known. */
export function blameForSlowness(entrant: number, fault?: FaultReport): Blame {
  const last = fault && { cause: fault.cause, position: fault.position };
  return { kind: "slow", entrants: [entrant], reason: "is too slow", fault: last };
}

export function describeFault({ cause, position }: FaultReport, name: string): string {
  return `${name} ${cause.replace(/\.$/, "")}.\n  Position: ${JSON.stringify(position)}`;
}

/** A fault as an error for the user's own program. Anything else stays as it is. */
export function faultToRunError(name: string, error: unknown): unknown {
  return error instanceof Fault ? new RunError(describeFault(error.report, name), { cause: error }) : error;
}
