// What the fields of New game mean.

import { range } from "../../base/lists.js";
import { Session } from "../../coach/session.js";
import { MAX_ROUNDS } from "../../coach/session-setup.js";
import { strategyAt } from "../../contract/levels.js";
import { type Game, houseRulesOf, objectiveOf, withRules } from "../../games/game.js";
import { parseCount } from "../../text/numbers.js";
import { withTarget } from "../parts/game-fields.js";
import { FIRST_LEVEL } from "../state/controller.js";
import { isBuiltInBot } from "../state/storage.js";

export const PERSON = "person";
export const NOBODY = "nobody";

/**
 * The fields of New game, by name. A seat after the second has its number after `opponent` and `friend`, and the number of
 * seats and each house rule have the game's id before them.
 */
export type FormValues = Record<string, string>;

export function seatField(name: "opponent" | "friend", seat: number): string {
  return seat === 1 ? name : `${name}${seat + 1}`;
}

/** For each seat from the user's own, a strategy or `PERSON`. */
export function seatingOf(game: Game, entered: FormValues): string[] {
  const known = (who: string): boolean => who === PERSON || isBuiltInBot(who);
  if (game.seats.most === 1 || (entered.opponent === NOBODY && game.seats.least === 1)) return [PERSON];
  const opponent = known(entered.opponent) ? entered.opponent : entered.dice ? PERSON : strategyAt(FIRST_LEVEL);
  const seats = Math.max(2, Math.min(game.seats.most, Number(entered[`${game.id} seats`]) || 2));
  return range(seats).map((seat) => {
    const own = entered[seatField("opponent", seat)];
    return seat === 0 ? PERSON : known(own) ? own : opponent;
  });
}

/**
 * `offered` under the house rules that were chosen, as far as it has them. A target that is being typed may be no number
 * yet. It is then left out, and is the `problem`.
 */
export function applyHouseRules(offered: Game, entered: FormValues): { game: Game; problem?: string } {
  const own = (name: string): string => entered[`${offered.id} ${name}`];
  const chosen = houseRulesOf(offered).filter(({ name, values }) => values.includes(own(name)));
  return withTarget(
    withRules(offered, Object.fromEntries(chosen.map(({ name }) => [name, own(name)]))),
    own("target") ?? "",
  );
}

export function sessionFrom(game: Game, entered: FormValues): Session {
  const typed = (name: string): string | undefined => entered[name]?.trim() || undefined;
  const seats = seatingOf(game, entered).map((who, seat) =>
    who === PERSON ? { name: typed(seat === 0 ? "name" : seatField("friend", seat)) } : { strategy: who },
  );
  const rounds =
    objectiveOf(game).forChips && typed("rounds") ? parseCount("Rounds", typed("rounds"), 1, MAX_ROUNDS) : undefined;
  const manualDice = Boolean(entered.dice);
  const botsThrow = manualDice && !entered.throwForBots && seats.some(({ strategy }) => strategy);
  return Session.start(game, seats, {
    second: Boolean(entered.second),
    seed: typed("seed"),
    rounds,
    manualDice,
    botsThrow,
  });
}
