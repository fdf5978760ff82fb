import { useEffect, useRef, useState } from "preact/hooks";
import { Interrupted, messageOf } from "../../base/errors.js";
import type { Hint } from "../../coach/advice.js";
import { Rollout, type RolloutBatch } from "../../coach/rollout.js";
import { specOf } from "../../games/game.js";
import type { GameState } from "../../games/state.js";
import type { Folds } from "../../stats/control-variate.js";
import type { Engine } from "../engine/engine.js";

export const ROLLOUT_GAMES = 1024;

type Found = { rollout?: Rollout; running: boolean; problem?: string };
type RolloutControl = Found & { start(): void; stop(): void };

/** A rollout from a state, played a batch at a time in the worker, so that it shows progress and can be stopped. */
export function useRollout(engine: Engine, state: GameState, hints: readonly Hint[]): RolloutControl {
  const [found, setFound] = useState<Found>({ running: false });
  const abort = useRef<AbortController>(undefined);
  const stop = (): void => abort.current?.abort();
  useEffect(() => stop, []);
  const start = (): void => {
    const rollout = new Rollout(state, hints);
    abort.current = new AbortController();
    const play = (batch: RolloutBatch): Promise<Folds[]> =>
      engine.ask((services) => services.rollOut(specOf(state.game), batch));
    const onProgress = (): void => setFound({ rollout, running: true });
    onProgress();
    rollout.run(ROLLOUT_GAMES, "page", { together: 1, play, signal: abort.current.signal, onProgress }).then(
      () => setFound({ rollout, running: false }),
      (error) =>
        setFound({ rollout, running: false, problem: error instanceof Interrupted ? undefined : messageOf(error) }),
    );
  };
  return { ...found, start, stop };
}
