import { defineStrategy, type Equities, InputError, inBulk, potShare, prepareEquities } from "dice-caddie";
import expectimax from "./expectimax.js";

/** Too small to outweigh any real chance, but it keeps the play sensible once the match is won or lost. */
const TIE_BREAK = 1e-9;

/** Plays each turn for the best chance of winning the match. `champion@weights=FILE` uses weights from `caddie train`. */
export default defineStrategy(({ weights, ...unknown }: { weights?: string | Uint8Array } = {}) => {
  for (const name of Object.keys(unknown))
    throw new InputError(`champion has no option ${name}; its one option is weights`);
  let equities: Equities | undefined;
  let fallback = new Float64Array(0);
  return {
    name: "champion",
    async prepare(preparation): Promise<void> {
      if (preparation.game.kind === "poker" && weights === undefined) return;
      equities = await prepareEquities(preparation, typeof weights === "object" ? weights : weights?.toString());
    },
    scorecard: {
      value: inBulk((position, worth) => {
        if (!equities) throw new Error("champion is not ready: await its prepare(preparation) in your own prepare");
        const exact = equities.fill(position, worth, true);
        // A match that the network judges is not yet won or lost, so it has no ties worth breaking.
        if (!exact && position.card.winner === "holes") return;
        // The equities of a target have their ties broken already, however small the chance.
        if (position.rules.target !== undefined) return;
        if (fallback.length !== worth.length) fallback = new Float64Array(worth.length);
        expectimax.scorecard.value.bulk(position, fallback.fill(0));
        for (let ending = 0; ending < worth.length; ending++) worth[ending] += TIE_BREAK * fallback[ending];
      }),
    },
    poker: { value: potShare },
  };
});
