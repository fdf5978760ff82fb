// What the fields of New game mean.

import { range } from "../../base/lists.js";
import { distinctNames, MAX_ROUNDS, Session } from "../../coach/session.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { parseSeed } from "../../dice/random.js";
import { type Game, houseRulesOf, withRules } from "../../games/game.js";
import { parseCount } from "../../text/numbers.js";

export const PERSON = "person";
export const NOBODY = "nobody";

/** The fields of New game, by name. A seat after the second has its number after `opponent` and `friend`. */
export type Entered = Record<string, string>;

export function seatField(name: "opponent" | "friend", seat: number): string {
  return seat === 1 ? name : `${name}${seat + 1}`;
}

/** For each seat from the user's own, a built-in's name or `PERSON`. */
export function seatingOf(game: Game, entered: Entered): string[] {
  const known = (who: string): boolean => who === PERSON || BUILT_IN_NAMES.includes(who);
  if (entered.opponent === NOBODY && game.seats.least === 1) return [PERSON];
  const opponent = known(entered.opponent) ? entered.opponent : "champion";
  const seats = Math.max(2, Math.min(game.seats.most, Number(entered.seats) || 2));
  return range(seats).map((seat) => {
    const own = entered[seatField("opponent", seat)];
    return seat === 0 ? PERSON : known(own) ? own : opponent;
  });
}

/** `offered` under the house rules that were chosen, as far as it has them. */
export function ruledGame(offered: Game, entered: Entered): Game {
  const chosen = houseRulesOf(offered).filter(({ name, values }) => values.includes(entered[`${offered.id} ${name}`]));
  return withRules(offered, Object.fromEntries(chosen.map(({ name }) => [name, entered[`${offered.id} ${name}`]])));
}

export function sessionFrom(game: Game, entered: Entered): Session {
  const typed = (name: string): string => (entered[name] ?? "").trim();
  const seating = seatingOf(game, entered);
  const alone = seating.lastIndexOf(PERSON) === 0;
  const nameAt = (seat: number): string =>
    typed(seat === 0 ? "name" : seatField("friend", seat)) || (alone ? "You" : `Player ${seat + 1}`);
  const names = distinctNames(seating.map((who, seat) => (who === PERSON ? nameAt(seat) : who)));
  const [first, ...others] = seating.map((who, seat) => ({ name: names[seat], strategy: who === PERSON ? null : who }));
  return new Session(game, {
    seed: parseSeed(typed("seed") || undefined),
    participants: entered.second ? [...others, first] : [first, ...others],
    rounds: game.wonOn === "pot" ? parseCount("Rounds", typed("rounds") || 10, 1, MAX_ROUNDS) : 1,
    manualDice: false,
  });
}
