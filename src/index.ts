// The library must come first: the strategies import it through this file.
export * from "./library.js";
export { default as random } from "../strategies/random.js";
export { default as greedy } from "../strategies/greedy.js";
export { default as expectimax } from "../strategies/expectimax.js";
export { default as holeTargeting } from "../strategies/hole-targeting.js";
export { default as maxPoints } from "../strategies/max-points.js";
export { default as champion } from "../strategies/champion.js";
