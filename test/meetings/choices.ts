// The features that can meet in one run, and lists of runs in which they do.

import seedrandom from "seedrandom";
import { range } from "../../src/base/lists.js";
import { GAME_IDS } from "../../src/games/game.js";

export const CHOICES = {
  game: [...GAME_IDS, "file"],
  rules: ["default", "rolls", "others"],
  seats: ["alone", "two", "more"],
  entrant: ["built-in", "file", "program", "forfeiter", "entry", "tipped"],
  judged: ["nothing", "luck", "decisions"],
  workers: [1, 2],
  begun: ["locally", "on the queue"],
  resumed: ["never stopped", "locally", "on the queue"],
};

/** Poker dice is not played alone, and Golf Poker is for two unless a house rule says otherwise. */
const isPossible = ({ game, rules, seats }) =>
  !(game === "poker-dice" && seats === "alone") && !(game === "golf" && seats !== "two" && rules !== "others");

const EVERY_MEETING = Object.entries(CHOICES)
  .reduce((all, [name, values]) => all.flatMap((some) => values.map((value) => ({ ...some, [name]: value }))), [{}])
  .filter(isPossible);

export function pairsIn(meeting) {
  const made = Object.keys(CHOICES).map((name) => `${name} ${meeting[name]}`);
  return made.flatMap((first, at) => made.slice(at + 1).map((second) => `${first}, ${second}`));
}

/** At least `least` runs. Each of the first is the one, of many drawn, with the most pairs of choices not yet met. */
export function drawMeetings(seed, least = 0) {
  const random = seedrandom(seed);
  const any = () => EVERY_MEETING[Math.floor(random() * EVERY_MEETING.length)];
  const unmet = new Set(EVERY_MEETING.flatMap(pairsIn));
  const meetings = [];
  while (unmet.size > 0) {
    const drawn = range(300)
      .map(any)
      .map((meeting) => [meeting, pairsIn(meeting).filter((pair) => unmet.has(pair))]);
    const [best, met] = drawn.reduce((most, next) => (next[1].length > most[1].length ? next : most));
    if (met.length > 0) meetings.push(best);
    for (const pair of met) unmet.delete(pair);
  }
  while (meetings.length < least) meetings.push(any());
  return meetings.map((meeting, index) => ({ ...meeting, seed: `${seed}-${index}` }));
}
