import type { Stall } from "../../contract/heartbeat.js";

const strategyTasks = (): Promise<typeof import("./strategy-tasks.js")> => import("./strategy-tasks.js");

/** What a worker can be asked to do. Each loads only the code that it needs. */
export const TASKS = {
  loadEntrant: async () => (await strategyTasks()).loadEntrant,
  exactTurns: async () => (await strategyTasks()).exactTurns,
  playChunk: async () => (await strategyTasks()).playChunk,
  decideOnce: async () => (await strategyTasks()).decideOnce,
  keepTables: async () => (await strategyTasks()).keepTables,
  probe: async () => (await strategyTasks()).probe,
  check: async () => (await strategyTasks()).check,
  selfPlay: async () => (await import("../../training/self-play.js")).selfPlay,
  generalSelfPlay: async () => (await import("../../training/general-training.js")).generalSelfPlay,
  playAgainst: async () => (await import("./training-tasks.js")).playAgainstEntrant,
  checkWeights: async () => (await import("./training-tasks.js")).checkWeights,
  searchSlice: async () => (await import("./advice-tasks.js")).searchSlice,
  rollOut: async () => (await import("./advice-tasks.js")).rollOut,
  timeClassifier: async () => (await import("./classifier-task.js")).timeClassifier,
  timeHotPath: async () => (await import("../timing/hot-paths.js")).timeHotPath,
  findMoves: async () => (await import("./solve-tasks.js")).findMoves,
  spreadMoves: async () => (await import("../../solver/total-spread.js")).spreadMoves,
  solveStates: async () => (await import("./solve-tasks.js")).solveStates,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
/** What a thread is sent. `seconds` is the limit on one decision. */
export interface TaskMessage {
  name: TaskName;
  input: unknown;
  task: number;
  seconds: number;
  stalls: Stall[];
}
