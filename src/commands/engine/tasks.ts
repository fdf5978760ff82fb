// What `caddie engine` has its thread do. Each `seed` is what the strategy's `random()` follows from.

import { InputError } from "../../base/errors.js";
import { markPlace } from "../../base/heartbeat.js";
import { listOf, slices } from "../../base/lists.js";
import { arraysIn, type NEED_ARRAYS } from "../../contract/array-protocol.js";
import { Fault } from "../../contract/fault.js";
import { decide, decidePlanned } from "../../contract/player.js";
import { Random, seedKey } from "../../dice/random.js";
import { layoutOf } from "../../games/observations.js";
import { type PositionFields, readDecision } from "../../games/position-data.js";
import type { Decision } from "../../games/state.js";
import { setRandomStream } from "../../games/strategy-random.js";
import { playersOn } from "../../runner/thread/players.js";
import type { ThreadContext } from "../../runner/thread/thread.js";

/** An `error` is the strategy's fault or, with `badInput`, the question's. */
export type EngineAnswer =
  Decision | { actions: number[] } | typeof NEED_ARRAYS | { error: string; badInput?: boolean };
export type EngineRows = { players: number; only?: string; count: number; payload: Uint8Array };

const KEY = seedKey("engine");

function orError(answer: () => EngineAnswer): EngineAnswer {
  try {
    return answer();
  } catch (error) {
    if (error instanceof InputError) return { error: error.message, badInput: true };
    if (error instanceof Fault && !error.report.timedOut) return { error: error.report.cause };
    throw error;
  }
}

export function answers(
  asked: { position: PositionFields; seed: number }[],
  thread: ThreadContext,
): Promise<EngineAnswer[]> {
  return playersOn(thread).playing([0], ({ game, player }) =>
    asked.map(({ position, seed }, place) =>
      orError(() => {
        markPlace(place);
        setRandomStream(new Random(KEY, seed));
        const state = readDecision(game, position);
        return state.decisionOf(decide(player(0), state));
      }),
    ),
  );
}

/** The actions for a frame's rows, which share the lanes of the solver. */
export function actions({ players, only, count, payload }: EngineRows, thread: ThreadContext): Promise<EngineAnswer> {
  return playersOn(thread).playing([0], ({ game, fastPlayer }) =>
    orError(() => {
      const [player, layout, actions] = [fastPlayer(0), layoutOf(game, players), [] as number[]];
      const { seeds, observations } = arraysIn(payload, count, layout);
      for (const [from, to] of slices(count, player.lanes)) {
        const lanes = listOf(to - from, (lane) => ({
          state: layout.stateIn(observations, from + lane, only),
          stream: new Random(KEY, seeds[from + lane]),
        }));
        try {
          for (const [lane, { state, stream }] of lanes.entries()) {
            markPlace(from + lane);
            setRandomStream(stream);
            player.loadTurn(lane, state.board, state.roll);
          }
        } finally {
          // Even after a fault, since a memo learns from the lanes that were loaded.
          player.solve();
        }
        for (const [lane, { state, stream }] of lanes.entries()) {
          setRandomStream(stream);
          actions.push(layout.actionOf(decidePlanned(player, lane, state), state.roll));
        }
      }
      return { actions };
    }),
  );
}
