// Games as the page stores them.
import { parsePartialEntry } from "../../src/coach/real-dice.js";
import { Session } from "../../src/coach/session.js";
import { pack } from "../../src/dice/packed.js";
import { parseDice } from "../../src/games/game.js";
import { golf, seeded } from "./engine.js";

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

/** Ann's second turn against level 8, which has posted in the last hole of the card and beaten her in another. */
export function againstAPost() {
  const session = Session.start(golf, [{ strategy: "champion" }, { name: "Ann" }], { seed: "1" });
  const turns = [["666543", "chance"], ["222135", "three-of-a-kind"], ["555126", "three-of-a-kind"], ["665512"]];
  for (const [dice, hole] of turns) {
    session.apply({ roll: pack(parseDice(dice)) });
    if (hole) session.apply({ hole: golf.holeIndex(hole) });
  }
  return session.record();
}
