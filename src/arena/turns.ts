import { markPlace } from "../base/heartbeat.js";
import { lazily, listOf, memoize, range, slices } from "../base/lists.js";
import { type KeepTable, keepTableOf, repeatsFor } from "../contract/keep-table.js";
import { keepsInLanes, type Player, planAlone } from "../contract/player.js";
import { keepsOf, rollNumber } from "../dice/keeps.js";
import { NO_DICE, type Packed } from "../dice/packed.js";
import { Random, seedKey } from "../dice/random.js";
import { type Board, throwsMatter } from "../games/board.js";
import { type Contest, contestOf } from "../games/contest.js";
import type { Game } from "../games/game.js";
import { MAX_ROLLS } from "../games/house-rules.js";
import { setRandomStream } from "../games/strategy-random.js";
import { type CountTurns, TurnKernel } from "./turn-kernel.js";

/**
 * One strategy on one hole: it answers the post `beat` or, without one, goes first and `against` answers. `byChance` has the
 * programs that were found to use chance. Any other program is played from a table, with no more ado.
 */
export type TurnCell = { entrant: number; hole: number; byChance?: number[] } & (
  | { beat: number }
  | { against: number }
);

export interface TurnChunk {
  kind: "turns";
  cell: TurnCell;
  /** Its place among the cell's chunks, on which its dice depend. */
  index: number;
  turns: number;
  /** If several chunks are played as one, the turns in each. */
  partTurns?: number;
}

/** Counts of turns or, for an exact result, chances. */
export type TurnTally = {
  /** For each of the contest's outcomes. */
  outcomes: number[];
  wins: number;
  halves: number;
};

/** What a strategy's keep tables say before any dice are thrown. Null where there is no table. */
export interface ExactTurns {
  outcomes: number[] | null;
  winRate: number | null;
}

/**
 * Shares `amount` turns, or that much chance, among the outcomes of one player's turn. Null if it cannot. In a timed
 * turn, the outcomes come once for each number of unused throws.
 */
type OutcomeCounter = (entrant: number, post: number | null, amount: number) => ArrayLike<number> | null;

/** How many turns show whether a strategy plays by its keep table. */
const CHECK_TURNS = 1000;

/** Plays single turns for a run's strategies, and remembers their keep tables. */
export class TurnArena {
  private readonly game: Game;
  private readonly players: (entrant: number) => Player;
  private readonly contests: Contest[] = [];
  private readonly tables = new Map<string, KeepTable | null>();
  private readonly followed = new Map<KeepTable, boolean>();
  private readonly kernel = lazily(() => new TurnKernel(this.game.dice));

  constructor(game: Game, players: (entrant: number) => Player) {
    this.game = game;
    this.players = players;
  }

  private contest(hole: number): Contest {
    this.contests[hole] ??= contestOf(this.game, hole);
    return this.contests[hole];
  }

  private table({ hole, byChance }: TurnCell, entrant: number, post: number | null): KeepTable | null {
    markPlace(post ?? -1);
    const ask = (): KeepTable | null => keepTableOf(this.players(entrant), this.contest(hole).position(post));
    return byChance?.includes(entrant) ? null : memoize(this.tables, `${entrant} ${hole} ${post}`, ask);
  }

  /** Whether a program changes an answer in any position that a cell may put it in. It is tried on so many `holes` in all. */
  usesChance(cell: TurnCell, program: number, holes: number): boolean {
    const { posts, position } = this.contest(cell.hole);
    const { throwDependent, throwsAllowed } = position(null);
    const answered = throwDependent ? range(posts.length * throwsAllowed) : posts;
    const faced = program !== cell.entrant ? answered : ["beat" in cell ? cell.beat : null];
    return faced.some((post) => {
      const table = keepTableOf(this.players(program), position(post), { repeats: repeatsFor(holes * faced.length) });
      this.tables.set(`${program} ${cell.hole} ${post}`, table);
      return table === null;
    });
  }

  /** Tallies a cell: the outcomes of the entrant's turns, and then of the opponent's replies to each. */
  private tallyCell(
    cell: TurnCell,
    amount: number,
    spread: OutcomeCounter,
  ): { tally: TurnTally; whole: boolean } | null {
    const { posts, heightOf, position } = this.contest(cell.hole);
    const { throwDependent, throwsAllowed } = position(null);
    const own = spread(cell.entrant, "beat" in cell ? cell.beat : null, amount);
    if (!own) return null;
    const tally = { outcomes: posts.map(() => 0), wins: 0, halves: 0 };
    const meet = (mine: number, theirs: number, count: number): void => {
      if (heightOf(mine) > heightOf(theirs)) tally.wins += count;
      else if (heightOf(mine) === heightOf(theirs)) tally.halves += count;
    };
    let whole = true;
    for (const ending of range(posts.length * (throwDependent ? throwsAllowed : 1))) {
      const [outcome, count] = [ending % posts.length, own[ending]];
      const post = posts[outcome] + ending - outcome;
      tally.outcomes[outcome] += count;
      if (count === 0 || !whole) continue;
      if ("beat" in cell) {
        meet(post, cell.beat, count);
        continue;
      }
      const answers = spread(cell.against, post, count);
      if (!answers) whole = false;
      else for (let answer = 0; answer < posts.length; answer++) meet(post, posts[answer], answers[answer]);
    }
    return { tally, whole };
  }

  exact(cell: TurnCell): ExactTurns {
    const { outcomeOf, posts } = this.contest(cell.hole);
    const result = this.tallyCell(cell, 1, (entrant, post, chance) => {
      const table = this.table(cell, entrant, post);
      if (!table) return null;
      const outcomes = new Float64Array(posts.length * MAX_ROLLS + posts.length);
      for (const [ending, share] of table.chances.entries()) {
        if (share === 0) continue;
        const unused = Math.floor(ending / outcomeOf.length);
        outcomes[unused * posts.length + outcomeOf[ending % outcomeOf.length]] += chance * share;
      }
      return outcomes;
    });
    return { outcomes: result?.tally.outcomes ?? null, winRate: result?.whole ? Math.min(1, result.tally.wins) : null };
  }

  /** Plays a chunk, and returns a tally for each of its parts, and the time that it took under its entrant's place. */
  playParts(seed: string, chunk: TurnChunk): { tally: TurnTally; seconds: number[] }[] {
    const started = performance.now();
    const parts = slices(chunk.turns, chunk.partTurns ?? chunk.turns).map(([from, to], part) => ({
      tally: this.play(seed, { ...chunk, index: chunk.index + part, turns: to - from }),
      seconds: [] as number[],
    }));
    parts[0].seconds[chunk.cell.entrant] = (performance.now() - started) / 1000;
    return parts;
  }

  play(seed: string, { cell, index, turns }: TurnChunk): TurnTally {
    const contest = this.contest(cell.hole);
    // The strategy is left out of the key: its results do not depend on who else is in the run.
    const key = seedKey(seed, "turns", cell.hole, index);
    const dice = new Random(key, 0, 0);
    const chance = new Random(key, 0, 1);
    const result = this.tallyCell(cell, turns, (entrant, post, count) => {
      const table = this.table(cell, entrant, post);
      setRandomStream(chance);
      if (table && !throwsMatter(contest.position(post)))
        return this.kernel().play(table.keeps, contest.outcomeOf, count, dice);
      if (table && this.matchesKeepTable(table, entrant, contest, post))
        return this.playCounted(table, contest, post, count, dice);
      const player = this.players(entrant);
      return (player.batch ? playInBatches : playOneByOne)(player, contest, post, count, dice);
    });
    return result?.tally as TurnTally;
  }

  private playCounted(
    { keeps }: KeepTable,
    contest: Contest,
    post: number | null,
    turns: number,
    source: Random,
  ): Uint32Array {
    const { counts, add } = outcomeCounter(contest, contest.position(post));
    this.kernel().playCounted(keeps, turns, source, add);
    return counts;
  }

  /** Whether a strategy plays by its table. One that is stepwise may carry a plan from one throw to the next. */
  private matchesKeepTable(table: KeepTable, entrant: number, contest: Contest, post: number | null): boolean {
    const player = this.players(entrant);
    const dice = (): Random => new Random([1, 2, 3, 4]);
    const sameTurns = (): boolean =>
      `${playOneByOne(player, contest, post, CHECK_TURNS, dice())}` ===
      `${this.playCounted(table, contest, post, CHECK_TURNS, dice())}`;
    return !player.stepwise || memoize(this.followed, table, sameTurns);
  }
}

/** Counts turns by their outcome, given the number of the roll that they ended on. */
function outcomeCounter(
  { posts, outcomeOf }: Contest,
  { game, throwDependent, throwsAllowed }: Board,
): { counts: Uint32Array; add: CountTurns } {
  const stride = throwDependent ? posts.length : 0;
  const rollStride = game.countsThrows ? keepsOf(game.dice).rolls.length : 0;
  const counts = new Uint32Array(posts.length + stride * (throwsAllowed - 1));
  const add: CountTurns = (roll, unused, turns) => {
    counts[unused * stride + outcomeOf[unused * rollStride + roll]] += turns;
  };
  return { counts, add };
}

/** The plain twin of `TurnKernel`, and the way for strategies that have no keep table. */
export function playOneByOne(
  player: Player,
  contest: Contest,
  post: number | null,
  turns: number,
  source: Random,
): Uint32Array {
  const board = contest.position(post);
  const { dice } = board.game;
  const { throwsAllowed } = board;
  const keeps = keepsOf(dice);
  const { counts, add } = outcomeCounter(contest, board);
  for (let turn = 0; turn < turns; turn++) {
    let roll = source.throwDice(NO_DICE, dice);
    planAlone(player, board, roll);
    let rollsLeft = throwsAllowed - 1;
    for (; rollsLeft > 0; rollsLeft--) {
      const keep = player.keep(0, board, roll, rollsLeft);
      if (keep === roll) break;
      roll = source.throwDice(keep, dice);
    }
    add(rollNumber(keeps, roll), rollsLeft, 1);
  }
  return counts;
}

/** The same for a program, which is asked about a turn in each of its lanes at once. */
function playInBatches(
  player: Player,
  contest: Contest,
  post: number | null,
  turns: number,
  source: Random,
): Uint32Array {
  const board = contest.position(post);
  const { dice } = board.game;
  const { counts, add } = outcomeCounter(contest, board);
  for (const [from, to] of slices(turns, player.lanes)) {
    let rolls = listOf(to - from, () => source.throwDice(NO_DICE, dice));
    for (let rollsLeft = board.throwsAllowed - 1; rollsLeft >= 0; rollsLeft--) {
      const keeps = rollsLeft > 0 ? keepsInLanes(player, board, rolls, rollsLeft) : rolls;
      rolls = rolls.map((roll, lane): Packed => {
        if (keeps[lane] !== roll) return source.throwDice(keeps[lane], dice);
        if (roll !== NO_DICE) add(rollNumber(keepsOf(dice), roll), rollsLeft, 1);
        return NO_DICE;
      });
    }
  }
  return counts;
}
