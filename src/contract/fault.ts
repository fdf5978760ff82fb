import { type Packed, unpack } from "../dice/packed.js";
import { formatPacked } from "../dice/text.js";
import { changedRules, type Match } from "../games/game.js";
import { InputError, messageOf, RunError } from "../input/errors.js";

/** A position in the form that `caddie advise` and `caddie check` read. */
export function positionData(match: Match, roll: Packed, rollsLeft: number): Record<string, unknown> {
  const { game } = match;
  const start = { game: game.id, ...(changedRules(game).length > 0 && { rules: game.rules }) };
  if (match.kind === "poker") {
    const earlier = match.hands.map((hand) => formatPacked(hand.counts, game));
    return { ...start, players: match.players, earlier, dice: formatPacked(roll, game), rollsLeft };
  }
  const { mover, other, players } = match;
  return {
    ...start,
    me: mover.filled(),
    ...(players === 2 ? { opponent: other.filled() } : { players }),
    ...(mover.extra + other.extra > 0 && { extra: { me: mover.extra, opponent: other.extra } }),
    dice: unpack(roll),
    rollsLeft,
  };
}

/** A move that breaks the contract. The message says what the strategy did: "kept 66, which…". */
export class Foul extends Error {}

/** A strategy's fault, as plain data that can cross threads. */
export interface FaultReport {
  /** The strategy's place among the run's entrants. */
  entrant: number;
  cause: string;
  position: Record<string, unknown>;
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
export function asFault(thrown: unknown, entrant: number, match: Match, roll: Packed, rollsLeft: number): Error {
  if (thrown instanceof RunError) return thrown;
  const kind = thrown instanceof Error && !(thrown instanceof InputError) ? `${thrown.name}: ` : "";
  const cause = thrown instanceof Foul ? thrown.message : `threw ${kind}${messageOf(thrown)}${placeOf(thrown)}`;
  return new Fault({ entrant, cause, position: positionData(match, roll, rollsLeft) });
}

/** Refuses a promise, and handles it so that a late rejection cannot fail some other work. */
export function refusePromise(answer: unknown, from: string): void {
  if (typeof (answer as PromiseLike<unknown> | null)?.then !== "function") return;
  Promise.resolve(answer).catch(() => {});
  throw new Foul(`returned a promise from ${from}. Decisions cannot be async; do such work in prepare`);
}

export function describeFault({ cause, position }: FaultReport, name: string): string {
  return `${name} ${cause.replace(/\.$/, "")}.\n  Position: ${JSON.stringify(position)}`;
}
