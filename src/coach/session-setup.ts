import { printable } from "../base/errors.js";
import { levelOf } from "../contract/levels.js";
import { type Game, objectiveOf } from "../games/game.js";
import { isObject } from "../text/json.js";
import { numberCopies } from "../text/names.js";
import { parseSeed } from "../text/seed.js";

export interface Participant {
  name: string;
  /** Null for a person. */
  strategy: string | null;
}

/** What a session is started with, and what its record keeps in order to resume it. */
export interface SessionSetup {
  /** Tells this game from all others, whatever is corrected. A game that a typed seed can repeat has none. */
  id?: string;
  seed: string;
  /** In the seat order of the first round. */
  participants: Participant[];
  /** How many rounds of poker dice are played. A scorecard game is one round. */
  rounds: number;
  manualDice: boolean;
  /** With real dice, whether the computer still throws for the bots. */
  botsThrow?: boolean;
}

export type StartOptions = { second?: boolean; seed?: string | number } & Partial<
  Pick<SessionSetup, "rounds" | "manualDice" | "botsThrow">
>;

export const MAX_ROUNDS = 1000;
export const MAX_NAME = 40;

export function isSetup(value: unknown): value is SessionSetup {
  if (!isObject(value) || !Array.isArray(value.participants)) return false;
  const { seed, rounds, manualDice, botsThrow = false, participants } = value;
  const isParticipant = (one: unknown): boolean =>
    isObject(one) && typeof one.name === "string" && (one.strategy === null || typeof one.strategy === "string");
  const roundsFit = Number.isInteger(rounds) && Number(rounds) >= 1 && Number(rounds) <= MAX_ROUNDS;
  const switchesFit = typeof manualDice === "boolean" && typeof botsThrow === "boolean";
  return typeof seed === "string" && roundsFit && switchesFit && participants.every(isParticipant);
}

function botName(strategy: string): string {
  return levelOf(strategy) ? `Level ${levelOf(strategy)}` : strategy;
}

/** Two of a name become "Level 2 A" and "Level 2 B". */
function letterCopies(names: readonly string[]): string[] {
  const count = (name: string, upTo?: number): number => names.slice(0, upTo).filter((other) => other === name).length;
  return numberCopies(names.map((name, at) => (count(name) > 1 ? `${name} ${"ABCDEFGHIJ"[count(name, at)]}` : name)));
}

/** The first of the seats is the user's, and moves last if `second`. One with no strategy is a person's. */
export function setupFor(game: Game, seats: readonly Partial<Participant>[], options: StartOptions): SessionSetup {
  const { second, seed, rounds = 10, manualDice = false, botsThrow } = options;
  const alone = seats.filter(({ strategy }) => !strategy).length === 1;
  const typed = seats.map(
    ({ name, strategy }, seat) => name ?? (strategy ? botName(strategy) : alone ? "You" : `Player ${seat + 1}`),
  );
  const names = letterCopies(
    typed.map((name) => [...(printable(name).trim() || "Player")].slice(0, MAX_NAME).join("")),
  );
  const [first, ...others] = seats.map(({ strategy = null }, seat) => ({ name: names[seat], strategy }));
  return {
    seed: parseSeed(seed),
    participants: second ? [...others, first] : [first, ...others],
    rounds: objectiveOf(game).forChips ? rounds : 1,
    manualDice,
    ...(botsThrow && { botsThrow }),
    ...((manualDice || seed === undefined) && { id: parseSeed(undefined) }),
  };
}
