import type { JSX } from "preact";
import { formatEquity } from "../coach/advice.js";
import { range } from "../input/numbers.js";
import type { Controller } from "./controller.js";

const WIDTH = 400;
const HEIGHT = 80;

/** The first person's chance of winning, now and at every turn so far. */
export function Chances({ controller: { session, assessment } }: { controller: Controller }): JSX.Element {
  const { board, game, setup } = session;
  const person = Math.max(
    0,
    setup.participants.findIndex(({ strategy }) => strategy === null),
  );
  const seat = range(board.players).find((place) => session.participantAt(place) === person) ?? 0;
  const trail = assessment?.trail.map((equities) => equities[seat]) ?? [];
  const now = trail.at(-1);
  const turns = board.players * game.turnsPerSeat;
  const [low, high] = board.players === 1 ? [Math.min(...trail) - 20, Math.max(...trail) + 20] : [0, 1];
  const y = (equity: number): number => 3 + (HEIGHT - 6) * (1 - (equity - low) / (high - low));
  const x = (turn: number): number => (WIDTH * Math.min(turn, session.turns.length + 0.5)) / turns;
  const points = trail.map((equity, turn) => `${x(turn)},${y(equity)}`).join(" ");
  const level = now === undefined ? HEIGHT / 2 : y(board.players === 1 ? trail[0] : 1 / board.players);
  return (
    <div class="chances glass">
      <p>
        <span>
          {session.at(seat).name}: {board.equityName}
          {assessment && <small> {assessment.exact ? "exact" : "estimated"}</small>}
        </span>
        <b>{now === undefined ? "…" : formatEquity(board, now)}</b>
      </p>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <line x1="0" x2={WIDTH} y1={level} y2={level} />
        <polygon points={`0,${level} ${points} ${x(Math.max(0, trail.length - 1))},${level}`} />
        <polyline points={points} />
      </svg>
    </div>
  );
}
