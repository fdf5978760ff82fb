// A strategy that runs in another process, and the stand-in that plays for it here. The stand-in is asked whatever the strategy would
// be, in the same order and with the same `random()`. It also passes on what the strategy read, so the memos spare it most questions.

import { printable, RunError } from "../base/errors.js";
import { keepsOf } from "../dice/keeps.js";
import { unpack } from "../dice/packed.js";
import { Random } from "../dice/random.js";
import type { Board } from "../games/board.js";
import type { Game } from "../games/game.js";
import { layoutOf } from "../games/observations.js";
import { type PokerPosition, type PokerTurn, pokerBoardOf } from "../games/poker/position.js";
import { type CardViews, type OnRead, READ_OTHER_STATE } from "../games/scorecard/card-view.js";
import { type ScorecardTurn, watchOf } from "../games/scorecard/position.js";
import type { GameState } from "../games/state.js";
import { continueStream, hasDrawn, setRandomStream, streamState } from "../games/strategy-random.js";
import { emptyWorths } from "../solver/planner.js";
import { askEndings, askHands } from "./ask-worths.js";
import { inBulk } from "./endings.js";
import { asFault, Fault, IllegalMove } from "./fault.js";
import { NO_ENTRANT } from "./make-player.js";
import { noteOutput, outputCount } from "./memo-checks.js";
import { StepPlayer } from "./step-player.js";
import type { BulkValue, PokerSteps, PokerValues, ScorecardSteps, ScorecardValues, Strategy } from "./strategy.js";
import { WorthMemo } from "./worth-memo.js";

type AnyPart = ScorecardSteps & ScorecardValues & PokerSteps & PokerValues;
/** Which methods a strategy has for its game. */
export type StrategyShape = { name: string; value: boolean; bulk: boolean; hole: boolean; level?: number };

/** The words that a question starts with: its kind, the players, the hole that is played alone, and whether reads are watched. */
const [KIND, PLAYERS, ONLY, WATCHED] = [0, 1, 2, 3];
/** Those of a reply: how it went, what was read, what else the strategy did, and the keep, the hole or the length of an error. */
const [OUTCOME, READS, EFFECTS, ANSWER] = [0, 1, 2, 3];
/** In both, the state of `random()` comes next. Then there is an observation, or some worths, or the text of an error. */
const STREAM = 4;
const HEAD_BYTES = 32;
const [KEEP, HOLE, ENDINGS, HANDS] = [0, 1, 2, 3];
const [ANSWERED, FAULTED, ENDS_THE_RUN] = [0, 1, 2];
const [DREW, IMPURE] = [1, 2];
const MAX_CAUSE_BYTES = 2000;

/** The parts of the buffer in which each reply takes the place of its question. */
function partsOf({ buffer, byteOffset: start }: Uint8Array): {
  words: Int32Array;
  stream: Int32Array;
  cells: Int16Array;
  worths: Float64Array;
  text: Uint8Array;
} {
  return {
    words: new Int32Array(buffer, start, STREAM),
    stream: new Int32Array(buffer, start + 4 * STREAM, 4),
    cells: new Int16Array(buffer, start + HEAD_BYTES),
    worths: new Float64Array(buffer, start + HEAD_BYTES),
    text: new Uint8Array(buffer, start + HEAD_BYTES, MAX_CAUSE_BYTES),
  };
}

export function shapeOf(strategy: Strategy, { kind }: Game): StrategyShape {
  const { value, hole } = strategy[kind] as Partial<AnyPart>;
  return {
    name: strategy.name,
    value: Boolean(value),
    bulk: Boolean(value?.bulk),
    hole: Boolean(hole),
    level: value?.playsAtLevel,
  };
}

/** What a question is about. `onRead` is set if a memo wants to know what the strategy reads. */
type QuestionSubject = { board: Board & { only?: string }; onRead?: OnRead };

/** `exchange` sends so many bytes of `message`, and waits for the reply. Nothing in that is trusted: a player checks it as it does any answer. */
export function standInFor(
  shape: StrategyShape,
  game: Game,
  message: Uint8Array,
  exchange: (bytes: number) => void,
): Strategy {
  const [anyRoll] = keepsOf(game.dice).rolls;
  const { words, stream, cells, worths, text } = partsOf(message);
  const ask = (
    kind: number,
    { board, onRead }: QuestionSubject,
    roll = anyRoll,
    rollsLeft = 0,
    unused = rollsLeft,
  ): number => {
    const layout = layoutOf(game, board.players);
    words[KIND] = kind;
    words[PLAYERS] = board.players;
    words[ONLY] = game.exactIndex(board.only);
    words[WATCHED] = Number(onRead !== undefined);
    stream.set(streamState());
    layout.observe({ board, seat: board.seat, roll, rollsLeft, unused }, cells, 0);
    exchange(HEAD_BYTES + 2 * layout.features.length);
    if (words[EFFECTS] & DREW) continueStream(stream);
    if (words[EFFECTS] & IMPURE) noteOutput();
    onRead?.(words[READS]);
    if (words[OUTCOME] === ANSWERED) return words[ANSWER];
    const cause = printable(new TextDecoder().decode(text.subarray(0, words[ANSWER])));
    throw words[OUTCOME] === ENDS_THE_RUN ? new RunError(cause) : new IllegalMove(cause);
  };
  const keep = (subject: QuestionSubject, { counts, rollsLeft }: PokerTurn | ScorecardTurn): number[] => {
    const kept = ask(KEEP, subject, counts, rollsLeft);
    return unpack(counts).filter((_, die) => kept & (1 << die));
  };
  const hole = (turn: ScorecardTurn): string => game.holeIds[ask(HOLE, watchOf(turn), turn.counts, 0, turn.unused)];
  const bulk: BulkValue = (position, worth) => {
    ask(ENDINGS, watchOf(position));
    worth.set(worths.subarray(0, worth.length));
  };
  let asked: { position: PokerPosition; hands: number } | undefined;
  // The hands are asked about in the order of `askHands`, here as there.
  const valueOfHand = (position: PokerPosition): number => {
    if (position !== asked?.position) {
      ask(HANDS, { board: pokerBoardOf(position) }, anyRoll, position.throwsAllowed - 1);
      asked = { position, hands: 0 };
    }
    return worths[asked.hands++];
  };
  const playsAtLevel = shape.level;
  if (shape.value)
    return {
      name: shape.name,
      scorecard: { value: Object.assign(inBulk(bulk), { memoizable: !shape.bulk, playsAtLevel }) },
      poker: { value: Object.assign(valueOfHand, { playsAtLevel }) },
    };
  return {
    name: shape.name,
    scorecard: { keep: (turn) => keep(watchOf(turn), turn), ...(shape.hole && { hole }) },
    poker: { keep: (turn) => keep({ board: pokerBoardOf(turn) }, turn) },
  };
}

/** The strategy's end. It answers the question in `message`, and returns the reply's length. `explain` may add to the cause of a fault. */
export function answererFor(
  strategy: Strategy,
  game: Game,
  views: CardViews,
  message: Uint8Array,
  explain: (cause: string) => string,
): () => number {
  const part = strategy[game.kind] as AnyPart;
  const steps = new StepPlayer(part, NO_ENTRANT, views);
  // It asks every time, and is there only to tell whether the stand-in's memo may go on.
  const memo = new WorthMemo(views, Number.POSITIVE_INFINITY);
  const { words, stream, cells, worths, text } = partsOf(message);
  const [source, worth] = [new Random([0, 0, 0, 0]), new Float64Array(game.endingCount)];
  let [reads, answered, hasReadLate] = [0, 0, false];
  const watching = (question: number): CardViews =>
    views.watchedBy((what) => {
      reads |= what;
      hasReadLate ||= question !== answered;
    });
  /** Returns the keep, the hole, or the number of worths. The question's kind goes with its board's. */
  const answer = (kind: number, { board, roll, rollsLeft, unused }: GameState, watched: boolean): number => {
    const [own, seen] = [board as never, watched ? watching(answered) : views];
    if (kind === HOLE) return steps.hole(0, own, roll, unused, seen);
    if (kind === KEEP)
      return layoutOf(game, board.players).actionOf({ keep: steps.keep(0, own, roll, rollsLeft, seen) }, roll);
    const rows = kind === HANDS ? emptyWorths(board) : [part.value.bulk ? worth.fill(Number.NaN) : worth];
    if (kind === HANDS) askHands(part, own, rows);
    else askEndings(part, own, worth, views, watched ? memo : undefined);
    reads = memo.usable ? 0 : READ_OTHER_STATE;
    for (const [at, row] of rows.entries()) worths.set(row, at * row.length);
    return rows.length * worth.length;
  };
  return () => {
    const state = layoutOf(game, words[PLAYERS]).stateIn(cells, 0, game.holeIds[words[ONLY]]);
    const [kind, outputs] = [words[KIND], outputCount()];
    let bytes = 0;
    source.state = stream;
    setRandomStream(source);
    reads = 0;
    try {
      words[ANSWER] = answer(kind, state, words[WATCHED] === 1);
      words[OUTCOME] = ANSWERED;
      if (kind === ENDINGS || kind === HANDS) bytes = 8 * words[ANSWER];
    } catch (thrown) {
      const error = thrown instanceof Fault ? thrown : asFault(thrown, NO_ENTRANT, state.board, state.roll, 0);
      bytes = new TextEncoder().encodeInto(explain(error.message), text).written;
      words[ANSWER] = bytes;
      words[OUTCOME] = error instanceof Fault ? FAULTED : ENDS_THE_RUN;
    }
    answered++;
    words[READS] = reads;
    words[EFFECTS] = (hasDrawn() ? DREW : 0) | (hasReadLate || outputCount() > outputs ? IMPURE : 0);
    stream.set(source.state);
    return HEAD_BYTES + bytes;
  };
}
