import envPaths from "env-paths";

/** The user's own folder for what can be worked out again: solved cards and compiled strategies. */
export function cacheFolder(): string {
  return process.env.CADDIE_CACHE || envPaths("dice-caddie", { suffix: "" }).cache;
}
