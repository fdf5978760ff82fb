// Tips for the players of recorded games. A player's earlier games choose them and the later ones measure them, since a
// tip is flattered on the games that it was picked for.

import { unique } from "../base/lists.js";
import type { Judge, Judgement } from "../equity/judge.js";
import { PAGE_FORMAT, TERMINAL_FORMAT } from "../games/board.js";
import { replayTurns } from "../games/played.js";
import type { RecordedGame } from "../games/read-record.js";
import { newBoard } from "../games/state.js";
import type { Tip } from "../tips/tip.js";
import { type DecidedTurn, decisionsIn } from "./decisions.js";
import { type GameGroup, groupGames } from "./game-groups.js";
import { type Ledger, LedgerWriter, savingOf } from "./tips/ledger.js";
import { ENOUGH_SETS, listTips, type TipList, TOO_FEW, tipCaveats, USUAL_TIPS } from "./tips/listing.js";
import { sampleOf } from "./tips/sample.js";
import { findTips } from "./tips/search.js";

/** Whom tips are wanted for, and how many. With `shown`, dice and holes are put as the page shows them. Plain data. */
export type TipsWanted = { player: string; isPerson: boolean; most: number; shown?: boolean };

export type PlayerTips = TipList & { player: string };
export type PeopleTips = { games: number; players: PlayerTips[]; caveats: string[] };

/** More turns than this add little to one player's tips. Many players share a limit too, since their games are held in memory. */
const MAX_TURNS = { player: 16_000, all: 200_000 };

/** The most games of each player's that its tips rest on. */
export function gamesForTips({ game, played }: GameGroup): number {
  return Math.ceil(Math.min(MAX_TURNS.player, MAX_TURNS.all / played.size) / game.turnsPerSeat);
}

function turnsOf(player: string, { game, players, turns }: RecordedGame): DecidedTurn[] {
  const own = replayTurns(newBoard(game, players.length), turns).filter(({ turn }) => players[turn.seat] === player);
  return own.map(({ board, turn }) => ({ board, decisions: decisionsIn(board, turn) }));
}

/** `games` are one or more of the player's own, all of one kind. */
export function tipsOfPlayer(wanted: TipsWanted, games: readonly RecordedGame[], judge: Judge): PlayerTips {
  const { player, isPerson, most, shown } = wanted;
  if (games.length < ENOUGH_SETS.forAny) return { player, tips: [], caveats: [TOO_FEW] };
  const [{ game, players }] = games;
  const [board, later] = [newBoard(game, players.length), games.map((one) => turnsOf(player, one))];
  const earlier = later.splice(0, Math.floor(games.length / 2));
  const measure = (tips: Tip[]): { tips: Tip[]; ledger: Ledger } => {
    const writer = new LedgerWriter(game, tips);
    const judgements = judge.judgeBatch(later.flat().map((turn) => turn.board));
    for (const turns of later) {
      for (const { decisions } of turns) {
        const judgement = judgements.next().value as Judgement;
        for (const decision of decisions) writer.add(decision, judgement);
      }
      writer.endSet(1);
    }
    const sure = tips.filter((_, at) => savingOf(writer.ledger.tips[at]).low > 0);
    // Without a tip, those below it apply more often.
    return sure.length < tips.length ? measure(sure) : { tips, ledger: writer.ledger };
  };
  const { tips, ledger } = measure(findTips(sampleOf(game, judge, earlier.flat()), board.objective, most));
  const reader = {
    game,
    judge,
    subject: isPerson ? "You now" : "It now",
    words: shown ? PAGE_FORMAT : TERMINAL_FORMAT,
  };
  return {
    player,
    tips: listTips(tips, ledger, reader),
    caveats: tipCaveats(player, ledger, board, judge, games.length),
  };
}

/** The tips for the people in some games or, if there are none, for all the players, as the page shows them. */
export function tipsOfPeople(games: readonly RecordedGame[], judge: Judge): PeopleTips {
  const [kind] = groupGames(games.map((head) => ({ head })));
  if (!kind) return { games: 0, players: [], caveats: [TOO_FEW] };
  const players = [...(kind.people.size > 0 ? kind.people : kind.played.keys())].map((player) => {
    const own = games.filter((one) => one.players.includes(player)).slice(-gamesForTips(kind));
    return tipsOfPlayer({ player, isPerson: kind.people.has(player), most: USUAL_TIPS, shown: true }, own, judge);
  });
  return { games: games.length, players, caveats: unique(players.flatMap(({ caveats }) => caveats)) };
}
