import {
  type BulkValue,
  defineStrategy,
  type Equities,
  InputError,
  inBulk,
  potShare,
  prepareEquities,
} from "dice-caddie";

/**
 * Plays each turn for the best chance of winning the match. `champion@weights=FILE` uses weights from `caddie train`.
 * `champion@level=1` to `7` judge alike, but now and then make a second choice, as a person does.
 */
export default defineStrategy((options: { weights?: string | Uint8Array; level?: number } = {}) => {
  const { weights, level = 8, ...unknown } = options;
  for (const name of Object.keys(unknown))
    throw new InputError(`champion has no option ${name}; its options are level and weights`);
  if (!Number.isInteger(level) || level < 1 || level > 8)
    throw new InputError(`level must be a whole number from 1 to 8, not ${JSON.stringify(level)}`);
  let equities: Equities | undefined;
  const fill: BulkValue = (position, worth) => {
    if (!equities) throw new Error("champion is not ready: await its prepare(preparation) in your own prepare");
    equities.fill(position, worth, true);
  };
  const atLevel = <Value extends object>(value: Value): Value => Object.assign(value, { playsAtLevel: level });
  return {
    name: "champion",
    async prepare(preparation): Promise<void> {
      if (preparation.game.kind === "poker" && weights === undefined) return;
      equities = await prepareEquities(preparation, typeof weights === "object" ? weights : weights?.toString());
    },
    scorecard: { value: atLevel(inBulk(fill)) },
    poker: { value: level === 8 ? potShare : atLevel(potShare.bind(null)) },
  };
});
