import type { JSX } from "preact";
import type { Board } from "../../games/board.js";

const WIDTH = 400;
const HEIGHT = 80;

/** A point of the graph to draw attention to. */
export type GraphMark = { at: number; kind: "mistake" | "lucky" | "unlucky" | "now" };

interface GraphProps {
  board: Board;
  trail: readonly number[];
  /** How many points the whole game would have. */
  length: number;
  marks?: readonly GraphMark[];
}

/** One seat's equity through a game. */
export function EquityGraph({ board: { objective, players }, trail, length, marks = [] }: GraphProps): JSX.Element {
  const [low, high] = objective.inPoints ? [Math.min(...trail) - 20, Math.max(...trail) + 20] : [0, 1];
  const y = (equity: number): number => 3 + (HEIGHT - 6) * (1 - (equity - low) / (high - low));
  const x = (at: number): number => (WIDTH * Math.min(at, length)) / Math.max(1, length);
  const points = trail.map((equity, at) => `${x(at)},${y(equity)}`).join(" ");
  const level = trail.length === 0 ? HEIGHT / 2 : y(objective.inPoints ? trail[0] : 1 / Math.max(2, players));
  return (
    <svg class="graph" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      <line x1="0" x2={WIDTH} y1={level} y2={level} />
      <polygon points={`0,${level} ${points} ${x(Math.max(0, trail.length - 1))},${level}`} />
      <polyline points={points} />
      {marks.map(({ at, kind }) => (
        <path
          key={kind + at}
          class={kind}
          d={kind === "now" ? `M${x(at)} 0V${HEIGHT}` : `M${x(at)} ${y(trail[at])}h0`}
        />
      ))}
    </svg>
  );
}
