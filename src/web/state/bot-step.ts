import type { Session } from "../../coach/session.js";
import { specOf } from "../../games/game.js";
import type { Action, Choice } from "../../games/turn.js";
import type { Engine } from "../engine/engine.js";
import type { RoundSoFar } from "../engine/services.js";

/** The pause before each of a bot's steps, so that a person can follow them. */
const PAUSE_MS = 650;
/** How much longer a tab waits when another made the last move, so that it takes over only if that one has gone. */
const TAKE_OVER_MS = 1200;

export function roundOf({ game, state, turns }: Session): RoundSoFar {
  return { game: specOf(game), players: state.players, turns: [...turns, state.turn] };
}

/** The next step of the bot that is to move. It follows from the seed, so it is the same whichever tab makes it. */
export async function botStep(session: Session, engine: Engine, quick: boolean, watching: boolean): Promise<Action> {
  const { phase, mover, decisionSeed, nextRoll } = session;
  const [choice] = await Promise.all([
    phase === "throw"
      ? undefined
      : engine.ask<Choice>((services) => services.decide(roundOf(session), mover.strategy ?? "", decisionSeed)),
    new Promise((resolve) => setTimeout(resolve, (quick ? 0 : PAUSE_MS) + (watching ? TAKE_OVER_MS : 0))),
  ]);
  return choice ?? { roll: nextRoll };
}
