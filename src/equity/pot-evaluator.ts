import { range } from "../base/lists.js";
import type { PokerBoard } from "../games/poker/board.js";
import { eachEnding, outlook, shareAfter } from "../solver/pot.js";
import type { Evaluator } from "./evaluator.js";

/** Exact, when every later player plays for their own best share. */
export const POT_EVALUATOR: Evaluator = {
  fill({ game, round }: PokerBoard, worths) {
    const { hands } = game;
    for (const [unused, worth] of worths.entries())
      for (let hand = 0; hand < hands.length; hand++) worth[hand] = shareAfter(game, round, hands[hand].level, unused);
    return true;
  },
  rivals({ game, round, hands }: PokerBoard) {
    const { holder, waiting } = outlook(game, round);
    return [...hands.map(({ level }) => (level === round.best ? holder : 0)), 0, ...waiting.slice(1)];
  },
  everySeat({ game, round, hands, players }: PokerBoard, plan, keep, rollsLeft) {
    const shares = range(players).fill(0);
    eachEnding(game, round, plan, [keep, rollsLeft], (chance, level, { holder, waiting }) => {
      const top = Math.max(round.best, level);
      const played = [...hands.map((hand) => hand.level), level].map((held) => (held === top ? holder : 0));
      for (const [seat, share] of [...played, ...waiting].entries()) shares[seat] += chance * share;
    });
    return shares;
  },
};
