// Games as the page stores them.
import { parsePartialEntry } from "../../src/coach/real-dice.js";
import { Session } from "../../src/coach/session.js";
import { seeded } from "./engine.js";

/** A game with real dice for these people, after some entries such as `12 in sixes` or `final 66554`. */
export function keptScore(game, names, entries = []) {
  const seats = names.map((name) => ({ name }));
  const session = Session.start(game, seats, { manualDice: true });
  for (const entry of entries) for (const action of parsePartialEntry(entry, session.state)) session.apply(action);
  return session;
}

/** Plays at random until so many turns are finished, or to the end. */
export function playedOn(session, turns = Number.POSITIVE_INFINITY) {
  const source = seeded("played on");
  while (session.phase !== "over" && session.rounds.flat().length < turns) {
    if (session.phase === "round-over") session.nextRound();
    const choices = session.state.choices();
    session.apply(choices[Math.floor(source.fraction() * choices.length)] ?? { roll: session.nextRoll });
  }
  return session;
}
