import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { CARD_FACES } from "../../dice/text.js";
import type { Game } from "../../games/game.js";
import { Button } from "./controls.js";

/** For each face, its pips on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const CARDS = [
  { letter: "9", name: "nine", colour: "#20242b", mark: "M50 66l8 10-8 10-8-10z" },
  { letter: "10", name: "ten", colour: "#b92b24", mark: "M40 66l8 10-8 10-8-10zM60 66l8 10-8 10-8-10z" },
  { letter: "J", name: "jack", colour: "#1d549e", mark: "M40 67h20v9q0 8-10 12-10-4-10-12z" },
  { letter: "Q", name: "queen", colour: "#17713f", mark: "M34 86l-2-14 9 6 3-9 6 7 6-7 3 9 9-6-2 14z" },
  { letter: "K", name: "king", colour: "#b92b24", mark: "M33 86V68l9 9 8-12 8 12 9-9v18z" },
  {
    letter: "A",
    name: "ace",
    colour: "#20242b",
    mark: "M50 64c6 7 12 10 12 15 0 6-8 6-10 2l2 8h-8l2-8c-2 4-10 4-10-2 0-5 6-8 12-15z",
  },
];

export function faceName(face: number, game: Game): string {
  return game.faces === CARD_FACES ? CARDS[face - 1].name : String(face);
}

/** One die, with a wild one marked. It is only a picture: whatever holds it names it. */
export function Cube({ face, game, tumbling }: { face: number; game: Game; tumbling?: boolean }): JSX.Element {
  return (
    <span class={`cube${tumbling ? " tumbling" : ""}${face === game.wild ? " wild" : ""}`}>
      <Face face={face} cards={game.faces === CARD_FACES} />
    </span>
  );
}

interface DieProps {
  game: Game;
  /** The whole row, and this die's place in it. */
  faces: readonly number[];
  held: readonly boolean[];
  place: number;
  live: boolean;
  /** If it has just been thrown, a name for that throw. It tumbles once for each. */
  thrownAt?: string;
  onToggle(place: number): void;
}

/** A die that can be picked up. */
export function Die({ game, faces, held, place, live, thrownAt, onToggle }: DieProps): JSX.Element {
  return (
    <Button class="die" aria-pressed={held[place]} off={!live} onClick={() => onToggle(place)}>
      <span class="spoken">{`Die ${place + 1}: ${faceName(faces[place], game)}`}</span>
      <Cube key={thrownAt} face={faces[place]} game={game} tumbling={thrownAt !== undefined} />
    </Button>
  );
}

function Face({ face, cards }: { face: number; cards: boolean }): JSX.Element {
  const { letter, colour, mark } = CARDS[face - 1];
  return (
    <svg class="face" viewBox="0 0 100 100" aria-hidden="true">
      {cards ? (
        <g fill={colour}>
          <text x="50" y="57" text-anchor="middle">
            {letter}
          </text>
          <path d={mark} />
        </g>
      ) : (
        PIPS[face - 1].map((pip) => (
          <circle
            key={pip}
            cx={26 + 24 * (pip % 3)}
            cy={26 + 24 * Math.floor(pip / 3)}
            r={face === 1 ? 12 : 9}
            fill={face === 1 ? "#b92b24" : "#20242b"}
          />
        ))
      )}
    </svg>
  );
}

/** A row of small dice, with any wild ones marked. */
export function SmallDice({ faces, game }: { faces: readonly number[]; game: Game }): JSX.Element {
  const label = faces.map((face) => `${face === game.wild ? "wild " : ""}${faceName(face, game)}`).join(" ");
  return (
    <span class="hand" role="img" aria-label={label}>
      {range(faces.length).map((die) => (
        <Cube key={die} face={faces[die]} game={game} />
      ))}
    </span>
  );
}
