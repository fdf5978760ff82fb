import { InputError } from "../base/errors.js";
import { unique } from "../base/lists.js";
import { type Game, kindOf, objectiveOf, sameGame } from "../games/game.js";
import type { Objective } from "../games/objective.js";
import type { RecordedGame } from "../games/read-record.js";
import { numberCopies } from "../text/names.js";
import { isSetup } from "./session-setup.js";

/** Games that share their rules and their size of table. `played` is how many each player has. */
export interface GameGroup {
  name: string;
  game: Game;
  seats: number;
  objective: Objective;
  count: number;
  played: Map<string, number>;
  people: Set<string>;
}

const MAX_KINDS = 100;

/** The players who are people, as far as a saved game says. */
export function peopleIn({ session }: RecordedGame): string[] {
  return isSetup(session) ? session.participants.flatMap(({ name, strategy }) => (strategy ? [] : name)) : [];
}

export function isIn({ game, seats }: GameGroup, recorded: RecordedGame): boolean {
  return seats === recorded.players.length && sameGame(game, recorded.game);
}

/** Only the first line of each game is looked at. */
export function groupGames(games: Iterable<{ head: RecordedGame }>): GameGroup[] {
  const kinds: GameGroup[] = [];
  for (const { head } of games) {
    const [game, seats] = [head.game, head.players.length];
    const empty = (): GameGroup => ({
      name: kindOf(game, seats),
      game,
      seats,
      objective: objectiveOf(game, seats),
      count: 0,
      played: new Map(),
      people: new Set(),
    });
    const kind = kinds.find((known) => isIn(known, head)) ?? kinds[kinds.push(empty()) - 1];
    if (kinds.length > MAX_KINDS)
      throw new InputError(`The record has more than ${MAX_KINDS} kinds of game, which is the limit. Split it.`);
    kind.count++;
    for (const player of unique(head.players)) kind.played.set(player, (kind.played.get(player) ?? 0) + 1);
    for (const person of peopleIn(head)) kind.people.add(person);
  }
  const names = numberCopies(kinds.map(({ name }) => name));
  return kinds.map((kind, at) => ({ ...kind, name: names[at] }));
}
