import type { JSX } from "preact";
import { isVisible, SETTLED } from "../../coach/advice.js";
import type { DecisionRow } from "../../coach/review-rows.js";
import { gameOf } from "../../games/game.js";
import { stateAt } from "../../games/position-data.js";
import type { GameState } from "../../games/state.js";
import { BoardView, boardLabel } from "../board/views.js";
import type { Frame, Replay } from "../engine/services.js";
import { Button } from "../parts/controls.js";
import { SmallDice } from "../parts/die.js";
import { EquityGraph, type GraphMark } from "../parts/equity-graph.js";
import type { PageProps } from "../state/controller.js";
import { positionLink } from "../state/position-link.js";

/** From these sizes on, a cost or a throw's luck is marked on the graph: as shares of the result, or points alone. */
const NOTABLE = { shares: { cost: 0.01, luck: 0.06 }, points: { cost: 1, luck: 10 } };

/** Where a frame is, as its player would count. */
export function placeOf({ names }: Replay, game: number, { turn, step }: DecisionRow): string {
  const own = names.length > 1 ? `Round ${game + 1}` : `Turn ${Math.ceil(turn / names[game].length)}`;
  return `${own}, ${step === "hole" ? "the hole" : step}`;
}

/** What happened in a frame. Every figure is a change in the equity of `seat`, whoever moved. */
function story(replay: Replay, frame: Frame, state: GameState, seat: number): string {
  const names = replay.names[frame.game];
  if (!frame.row) {
    const { forfeit } = frame;
    if (forfeit) return `${names[forfeit.seat]} forfeited the game${forfeit.cause && `: ${forfeit.cause}`}.`;
    return state.results ? "The end." : "The record stops here.";
  }
  const { player, choice, best, cost, dice } = frame.row;
  const { objective } = state.board;
  const [luck, chosen, drift, unknown] = [frame.luck, frame.choice, frame.drift, frame.unknown].map((all) => all[seat]);
  const own = state.board.seat === seat;
  const viewer = names[seat] === "You" ? "you" : names[seat];
  const moved = (change: number): string => {
    const amount = objective.format(Math.abs(change));
    return change > 0 ? `gave ${amount} to ${viewer}` : `took ${amount} from ${viewer}`;
  };
  const effect = own
    ? `, which cost ${objective.format(cost)}`
    : isVisible(objective, chosen)
      ? `, which ${moved(chosen)}`
      : "";
  const verdict = isVisible(objective, cost)
    ? `${effect}. Best${own ? "" : ` for ${player}`} was to ${best}.`
    : frame.settled
      ? `. ${SETTLED}${choice === best ? "" : ` Best was still to ${best}.`}`
      : `, ${cost > 0 ? "as good as " : ""}the best play.`;
  return [
    `${placeOf(replay, frame.game, frame.row)}.`,
    // The drift is mentioned only where it reverses or cancels the change that the other sentences describe.
    isVisible(objective, drift) &&
      (drift + luck + unknown + chosen) * (luck + unknown + chosen) <= 0 &&
      `A fresh estimate ${moved(drift)}.`,
    isVisible(objective, luck) && `The throw${own ? "" : ` by ${player}`} ${moved(luck)}.`,
    isVisible(objective, unknown) && `Throws that were not entered ${moved(unknown)}.`,
    choice && `${player} chose to ${choice}${dice ? verdict : "."}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A record as one of its players reads it. `onMove` goes to a frame. */
export interface ReplayProps extends PageProps {
  replay: Replay;
  player: string;
  onMove(at: number): void;
}

/** One step of a record, with the graph of the game that it belongs to. */
export function ReplayView({ controller, replay, at, player, onMove }: ReplayProps & { at: number }): JSX.Element {
  const { frames, spec } = replay;
  const frame = frames[at];
  const state = stateAt(frame.position, gameOf(spec));
  const names = replay.names[frame.game];
  const seat = Math.max(0, names.indexOf(player));
  const own = frames.filter(({ game }) => game === frame.game);
  const { objective } = state.board;
  const notable = objective.inPoints ? NOTABLE.points : NOTABLE.shares;
  const marks = own.flatMap((one, place): GraphMark[] => {
    const { row } = one;
    const luck = one.row ? one.luck[seat] : 0;
    if (row?.player === names[seat] && row.cost >= notable.cost) return [{ at: place, kind: "mistake" }];
    return Math.abs(luck) >= notable.luck ? [{ at: place, kind: luck > 0 ? "lucky" : "unlucky" }] : [];
  });
  const step = (by: number, label: string): JSX.Element => (
    <Button off={!frames[at + by]} onClick={() => onMove(at + by)}>
      {label}
    </Button>
  );
  return (
    <section class="replay" aria-label="Replay">
      <p>
        {names[seat]}: {objective.equityName} <b>{objective.format(frame.equities[seat])}</b>
      </p>
      <EquityGraph
        trail={own.map(({ equities }) => equities[seat])}
        length={own.length - 1}
        board={state.board}
        marks={[...marks, { at: own.indexOf(frame), kind: "now" }]}
      />
      <p class="legend">
        <i class="mistake" /> own mistake <i class="lucky" /> good luck <i class="unlucky" /> bad luck
      </p>
      <div class="row">
        {step(-1, "Back")}
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={frames.length - 1}
          value={at}
          onInput={(event) => onMove(Number(event.currentTarget.value))}
        />
        {step(1, "Next")}
      </div>
      <p class="story" role="status">
        {state.choosing && <SmallDice faces={state.dice} game={state.game} />} {story(replay, frame, state, seat)}
      </p>
      <div class="row">
        <Button
          off={state.phase === "over"}
          onClick={() => controller.address.open("position", positionLink({ state, names }))}
        >
          Analyse
        </Button>
      </div>
      <details>
        <summary>{boardLabel(state.game)} at this point</summary>
        <BoardView state={state} names={names} />
      </details>
    </section>
  );
}
