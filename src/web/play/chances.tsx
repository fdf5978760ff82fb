import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { EquityGraph } from "../parts/equity-graph.js";
import type { PageProps } from "../state/controller.js";

/** The chance of winning, now and at every turn so far, of the person who is to move or else was the last to. */
export function Chances({ controller: { session, assessment } }: PageProps): JSX.Element {
  const { board, game, state } = session;
  const { players, objective } = board;
  const backwards = range(players).map((back) => (state.seat - 1 - back + players) % players);
  const seat = backwards.find((place) => session.at(place).strategy === null) ?? 0;
  const trail = assessment?.trail.map((equities) => equities[seat]) ?? [];
  const now = trail.at(-1);
  const notes = [assessment && (assessment.exact ? "exact" : "estimated"), objective.tieNote?.(players)];
  return (
    <div class="chances glass">
      <p>
        <span>
          {session.at(seat).name}: {objective.equityName} <small>{notes.filter(Boolean).join(", ")}</small>
        </span>
        <b>{now === undefined ? "…" : objective.format(now)}</b>
      </p>
      <EquityGraph trail={trail} length={players * game.turnsPerSeat} board={board} />
    </div>
  );
}
