import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { useEngineQuery } from "../engine/use-engine-query.js";
import { EquityGraph } from "../parts/equity-graph.js";
import { roundOf } from "../state/bot-step.js";
import type { PageProps } from "../state/controller.js";

/** The chance of winning, now and at every turn so far, of the person who is to move or else was the last to. */
export function Chances({ controller }: PageProps): JSX.Element {
  const { session, host } = controller;
  const [round, { assessment }] = [roundOf(session), controller.now];
  const { board, game, state } = session;
  const { players, objective } = board;
  const backwards = range(players).map((back) => (state.seat - 1 - back + players) % players);
  const seat = backwards.find((place) => session.at(place).strategy === null) ?? 0;
  const { value, earlier } = useEngineQuery(host.engine, JSON.stringify(round), (worker) =>
    worker.equityHistory(round),
  );
  const trail = (value ?? earlier)?.flatMap((equities) => equities[seat] ?? []) ?? [];
  const now = value && trail.at(-1);
  return (
    <div class="chances panel">
      <p>
        <span title={objective.tieNote?.(players)}>
          {session.at(seat).name}: {objective.equityName}{" "}
          <small>{assessment && (assessment.exact ? "exact" : "estimated")}</small>
        </span>
        <b>{now === undefined ? "…" : objective.format(now)}</b>
      </p>
      <EquityGraph trail={trail} length={players * game.turnsPerSeat} board={board} />
    </div>
  );
}
