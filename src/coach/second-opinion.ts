// Asks one strategy what it would have done at each decision of another.

import { markPlace } from "../base/heartbeat.js";
import { range, slices } from "../base/lists.js";
import { Fault, type FaultReport } from "../contract/fault.js";
import { decidePlanned, type Player } from "../contract/player.js";
import { type Stream, setRandomStream } from "../games/strategy-random.js";
import type { Choice } from "../games/turn.js";
import type { PlayedDecision } from "./habits/graded.js";

/** A seat's decisions in one game, turn by turn. `chance` is what `random()` draws from, and `place` tells it from the others. */
export type GameToAsk = { turns: readonly (readonly PlayedDecision[])[]; chance: Stream; place: number };
/** The baseline's choice at each decision, or its fault there. Such a fault ends no game. */
export type Opinions = Map<PlayedDecision, Choice | FaultReport>;

type OpinionLane = { game: GameToAsk; decisions: readonly PlayedDecision[] };

function askAboutTurns(player: Player, lanes: readonly OpinionLane[], opinions: Opinions): void {
  const attempt = ({ game }: OpinionLane, about: readonly PlayedDecision[], ask: () => void): void => {
    setRandomStream(game.chance);
    markPlace(game.place);
    try {
      ask();
    } catch (thrown) {
      if (!(thrown instanceof Fault) || thrown.report.timedOut?.fatal) throw thrown;
      const fault: FaultReport = { ...thrown.report, aside: true };
      for (const decision of about) opinions.set(decision, fault);
    }
  };
  for (const [at, lane] of lanes.entries()) {
    const { board, roll } = lane.decisions[0].state;
    attempt(lane, lane.decisions, () => player.loadTurn(at, board, roll));
  }
  player.solve();
  for (const step of range(Math.max(...lanes.map(({ decisions }) => decisions.length)))) {
    const due = [...lanes.entries()].filter(([, { decisions }]) => decisions[step] && !opinions.has(decisions[step]));
    for (const [at, lane] of player.batch ? due : []) {
      const { board, roll, rollsLeft, unused } = lane.decisions[step].state;
      attempt(lane, [], () => player.batch?.enqueue(at, board, roll, rollsLeft, unused));
    }
    player.batch?.awaitAnswers();
    for (const [at, lane] of due) {
      const decision = lane.decisions[step];
      attempt(lane, [decision], () => opinions.set(decision, decidePlanned(player, at, decision.state)));
    }
  }
}

/** As in the arena, the games go a turn at a time, and each keeps its own stream. So a bot agrees with itself. */
export function opinionsOf(player: Player, games: readonly GameToAsk[]): Opinions {
  const opinions: Opinions = new Map();
  for (const turn of range(Math.max(...games.map(({ turns }) => turns.length)))) {
    const lanes = games.flatMap((game): OpinionLane[] =>
      game.turns[turn]?.length ? [{ game, decisions: game.turns[turn] }] : [],
    );
    for (const ends of slices(lanes.length, player.lanes)) askAboutTurns(player, lanes.slice(...ends), opinions);
  }
  return opinions;
}
