import type { Environment } from "../../arena/environment.js";
import { InputError } from "../../base/errors.js";
import { encodeFrame, fieldsIn, type MessagePieces, subjectOf } from "../../contract/array-protocol.js";

/** Carries out a request, if there is one, and returns the frame that answers it. Bad input gets a frame with only an `error`. */
export function replyTo(environment: Environment, request?: string): MessagePieces {
  const { actions, reset, seed, ...unknown } = fieldsIn(request ?? "");
  try {
    if (request !== undefined && (Object.keys(unknown).length > 0 || (!reset && actions === undefined)))
      throw new InputError('A request is a line like {"actions": [31, 0]} or {"reset": true, "seed": "1"}.');
    if (reset) environment.reset((seed ?? undefined) as string | undefined);
    else if (actions !== undefined) environment.step(actions as number[]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return encodeFrame({ error: error.message }, {});
  }
  const { game, players, features, actions: names, rewards, equities } = environment;
  return encodeFrame(actions === undefined ? subjectOf(game, players) : {}, {
    rewards: [rewards],
    ...(equities && { equities: [equities, names.length] }),
    observations: [environment.observations, features.length],
    finalObservations: [environment.finalObservations, features.length],
    masks: [environment.masks, names.length],
    done: [environment.done],
  });
}
