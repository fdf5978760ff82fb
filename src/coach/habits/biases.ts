// A bot that puts a wrong value on some endings errs both in its keeps and in its holes, though one edit mends it. So
// such a bias is one habit, with a half in each step.

import type { Game } from "../../games/game.js";
import { BETTER, factsOf } from "./facts.js";

/** `halves` are the numbers of two facts, each of which holds for just one of a mistake's moves. */
export type Bias = { halves: number[]; words: string };

/** The biases that a player could have in a game. Their `words` follow a subject, and a `[verb]` is inflected later. */
export function possibleBiases(game: Game): Bias[] {
  const numberOf = (words: string): number => factsOf(game).findIndex((fact) => fact.words === words);
  const toward = (halves: string[], words: string): Bias => ({ halves: halves.map(numberOf), words });
  const away = (halves: string[], words: string): Bias => ({
    halves: halves.map((half) => BETTER + numberOf(half)),
    words,
  });
  const bothWays = (halves: string[], what: string): Bias[] => [
    away(halves, `[avoid] ${what}, where keeping dice for it or writing in it is better`),
    toward(halves, `[keep] dice for ${what} and [write] in it, where another hole is better`),
  ];
  return [
    ...game.holeIds.flatMap((id) => bothWays([`go for {${id}}`, `in {${id}}`], `{${id}}`)),
    ...bothWays(["go for a hole with a post", "in answer to a post"], "a hole with a post"),
    toward(
      ["stand on dice that do not beat the post", "that does not beat the post"],
      "[stand] on dice that do not beat the post and [write] them there, where throwing again or another hole is better",
    ),
  ];
}
