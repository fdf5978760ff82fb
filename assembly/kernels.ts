// The WebAssembly SIMD kernels. They keep no data of their own: the TypeScript side lays out the memory.
export * from "./counted-turns";
export { STATE } from "./draws";
export * from "./estimate";
export * from "./every-roll";
export * from "./faces";
export * from "./load";
export * from "./network";
export * from "./solver";
export * from "./totals";
export * from "./turns";
