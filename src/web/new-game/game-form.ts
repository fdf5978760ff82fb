// What the fields of New game mean.

import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { Session } from "../../coach/session.js";
import { MAX_ROUNDS } from "../../coach/session-setup.js";
import { strategyAt } from "../../contract/levels.js";
import { type Game, objectiveOf } from "../../games/game.js";
import { parseCount } from "../../text/numbers.js";
import { type ChosenRule, chosenGame, withTotalsWinner } from "../parts/game-choice.js";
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

/** The game that the form describes. */
export interface FormTable {
  game: Game;
  /** For each seat from the user's own, a strategy or `PERSON`. */
  seating: string[];
  mayPlayAlone: boolean;
  /** What has to be mended before the game can start. */
  problem?: string;
  start(): Session;
}

export function readForm(offered: Game, entered: FormValues): FormTable {
  const own: ChosenRule = (name) => entered[`${offered.id} ${name}`];
  const known = (who: string): boolean => who === PERSON || isBuiltInBot(who);
  const { least, most } = chosenGame(offered, own, 2).game.seats;
  const wanted = Math.max(2, Math.min(withTotalsWinner(offered).seats.most, Number(own("seats")) || 2));
  const players = most === 1 || (entered.opponent === NOBODY && least === 1) ? 1 : wanted;
  const opponent = known(entered.opponent) ? entered.opponent : entered.dice ? PERSON : strategyAt(FIRST_LEVEL);
  const seating = range(players).map((seat) => {
    const who = entered[seatField("opponent", seat)];
    return seat === 0 ? PERSON : known(who) ? who : opponent;
  });
  const { game, problem } = chosenGame(offered, own, players);
  const table = { game, seating, mayPlayAlone: least === 1, problem, start: () => sessionFrom(game, seating, entered) };
  try {
    table.start();
    return table;
  } catch (error) {
    return { ...table, problem: messageOf(error) };
  }
}

function sessionFrom(game: Game, seating: readonly string[], entered: FormValues): Session {
  const typed = (name: string): string | undefined => entered[name]?.trim() || undefined;
  const seats = seating.map((who, seat) =>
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
