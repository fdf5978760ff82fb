import { Foul } from "../../contract/fault.js";
import { endDecision, Timeout } from "../../contract/heartbeat.js";
import type { Strategy } from "../../contract/strategy.js";
import type { PokerTurn } from "../../games/poker/position.js";
import type { ScorecardTurn } from "../../games/scorecard/position.js";
import { holesIn } from "../../games/scorecard/scorecard.js";
import { quote, RunError } from "../../input/errors.js";
import type { Entrant } from "../../runs/request.js";
import { askProgram } from "./sandbox.js";

/** A program that cannot be started: bad input, not a fault in some position. */
export class MissingProgram extends RunError {}

function scorecardFields(turn: ScorecardTurn): Record<string, unknown> {
  const scores = holesIn(turn.openMask).map((hole) => [turn.card.holes[hole], turn.scoreAt(hole)]);
  return { ...turn.toJSON(), scores: Object.fromEntries(scores) };
}

function pokerFields({
  game,
  rules,
  players,
  seat,
  earlier,
  dice,
  rollsLeft,
  hand,
}: PokerTurn): Record<string, unknown> {
  const plain = ({ dice, rank, strength }: typeof hand): unknown => ({ dice, rank, strength });
  return { game, rules, players, seat, earlier: earlier.map(plain), dice, rollsLeft, hand: plain(hand) };
}

/** An `exec:` program as a strategy that decides each step: one JSON line out, one back. */
export function programStrategy({ target, folder }: Entrant, entrant: number): Strategy {
  const ask = <T>(decide: "keep" | "hole", fields: Record<string, unknown>, random: () => number): T => {
    const question = JSON.stringify({ decide, ...fields, seed: Math.floor(random() * 2 ** 31) });
    // The main thread times programs itself, so that it can say why one is silent.
    endDecision(entrant);
    const { kind, text } = askProgram(entrant, target, folder, question);
    if (kind === "missing") throw new MissingProgram(`exec:${target} ${text}. Check the command.`);
    if (kind === "stuck") throw new RunError(`exec:${target} ${text}.\n  It was asked: ${question}`);
    if (kind === "late" || kind === "too-late") throw new Timeout(kind === "too-late");
    if (kind === "fault") throw new Foul(text);
    try {
      const answer = JSON.parse(text)[decide];
      if (answer !== undefined) return answer;
    } catch {
      // Not JSON after all; said below.
    }
    throw new Foul(
      `answered nonsense: ${quote(text)} is not like ${decide === "keep" ? '{"keep":[6,6]}' : '{"hole":"sixes"}'}`,
    );
  };
  return {
    name: target,
    scorecard: {
      keep: (turn) => ask("keep", scorecardFields(turn), turn.random),
      hole: (turn) => ask("hole", scorecardFields(turn), turn.random),
    },
    poker: { keep: (turn) => ask("keep", pokerFields(turn), turn.random) },
  };
}
