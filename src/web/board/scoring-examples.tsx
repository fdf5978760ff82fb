import type { JSX } from "preact";
import { keepsOf } from "../../dice/keeps.js";
import { type Packed, unpack } from "../../dice/packed.js";
import { describeRanks } from "../../games/describe.js";
import { objectiveOf } from "../../games/game.js";
import { AT_LENGTH, paysInWords, waysToMake } from "../../games/pattern-words.js";
import type { PokerDice } from "../../games/poker/poker-dice.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { nameFromId } from "../../text/names.js";
import { percent } from "../../text/numbers.js";
import { DataTable } from "../parts/controls.js";
import { SmallDice } from "../parts/die.js";

/** A roll that makes a hole, with a middling score. */
function exampleFor(card: Scorecard, hole: number): Packed | undefined {
  const made = keepsOf(card.dice).rolls.filter((roll) => card.scoreAt(hole, roll) > 0);
  return made.sort((a, b) => card.scoreAt(hole, a) - card.scoreAt(hole, b))[Math.floor(made.length * 0.7)];
}

export function Holes({ card }: { card: Scorecard }): JSX.Element {
  const rows = card.definition.holes.map(({ name }, hole) => {
    const ways = card.definition.holes[hole].pays.some(({ pattern }) => pattern)
      ? waysToMake(card, hole, AT_LENGTH)
      : [];
    const pays = paysInWords(card, hole, AT_LENGTH);
    const roll = exampleFor(card, hole);
    return [
      <>
        <b>{name}</b>: {ways.length > 0 ? `${ways.join(" or ")}. Scores` : "scores"}{" "}
        {pays.join(" / ").replace(/^sum/, "the sum")}.
      </>,
      roll !== undefined && <SmallDice faces={unpack(roll)} game={card} />,
      roll !== undefined && card.scoreAt(hole, roll),
    ];
  });
  return (
    <>
      {objectiveOf(card).byHole && (
        <p>
          The first score in a hole stands on a tag, as the one to beat. Once both have played the hole, the card shows
          1 to its winner and 0 to its loser, or ½ to each, with the scores under them.
        </p>
      )}
      <DataTable heads={["Hole", "For example", "Score"]} texts={2} rows={rows} />
    </>
  );
}

export function Ranks({ game }: { game: PokerDice }): JSX.Element {
  const rows = describeRanks(game).map(({ hand: rank, ways }) => {
    const hands = game.hands.filter((hand) => hand.rank === rank).sort((a, b) => b.level - a.level);
    const example = hands.find(({ dice }) => dice.filter((face) => face === game.wild).length === 1) ?? hands[0];
    return [
      nameFromId(rank),
      example && <SmallDice faces={example.dice} game={game} />,
      percent(ways / 6 ** game.dice),
    ];
  });
  return (
    <>
      {game.wild > 0 && <p>A wild die, ringed in purple, stands for whichever face makes the best hand.</p>}
      <DataTable heads={["Hand", "For example", "In one throw"]} texts={2} rows={rows} />
    </>
  );
}
