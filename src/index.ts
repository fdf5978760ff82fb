// `dice-caddie`: the library, and the built-in strategies that are written against it.
export { default as champion } from "../strategies/champion.js";
export { default as expectimax } from "../strategies/expectimax.js";
export { default as greedy } from "../strategies/greedy.js";
export { default as holeTargeting } from "../strategies/hole-targeting.js";
export { default as maxPoints } from "../strategies/max-points.js";
export { default as random } from "../strategies/random.js";
export type { Environment } from "./arena/environment.js";
export { createEnvironment, type EnvironmentOptions } from "./create-environment.js";
export * from "./library.js";
