import { range } from "../../base/lists.js";
import { Kernels } from "../../dice/kernels.js";
import type { CardBoard } from "../../games/scorecard/board.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { anchorsOf } from "./anchors.js";
import { type EncodedMatch, type Features, featuresOf, postedCode, THEIRS } from "./features.js";
import { quantizeNetwork, ROW_BYTES } from "./quantized-network.js";

interface EstimateExports {
  WHOLE_PARAMETERS: WebAssembly.Global;
  WIDEST_MARGIN: WebAssembly.Global;
  estimateTurn(layout: number, open: number): void;
}

/**
 * The estimate that the champion plays by and that luck is measured with, several times quicker than `HolesEstimate`.
 * The same network is rounded to 16 bits, only an open hole's anchors are put to it, and one call does the whole turn.
 */
export class QuantizedEstimate {
  private readonly features: Features;
  private readonly standing: EncodedMatch;
  private readonly worth: Float64Array;
  private readonly layout: number;
  private readonly call: EstimateExports;

  constructor(card: Scorecard, parameters: Float32Array) {
    const { endingCount } = card;
    const holes = card.holes.length;
    const kernels = new Kernels<EstimateExports>(ROW_BYTES * (3 * endingCount + 6 * holes));
    const network = quantizeNetwork(card, parameters, kernels.call.WIDEST_MARGIN.value);
    const { anchors, below, share } = anchorsOf(card);
    const words = (items: ArrayLike<number>): number => kernels.put(Int32Array, items);
    const rows = (bytes: Uint8Array): number => kernels.put(Uint8Array, bytes);
    this.features = featuresOf(card);
    this.call = kernels.call;

    // In the order, and under the names, that assembly/estimate.ts gives them.
    kernels.take(Uint8Array, kernels.call.WHOLE_PARAMETERS.value);
    rows(network.margin);
    kernels.put(Float32Array, network.output);
    kernels.put(Int16Array, network.pairs);
    this.standing = kernels.take(Int16Array, holes + 1);
    this.worth = kernels.take(Float64Array, endingCount);
    const holds = this.features.holds.map((hold, code) => (code & THEIRS ? -hold : hold));
    // Equities are made four at a time, and one past the last is read.
    const most = endingCount + 3 * holes + 4;
    const layout = {
      HOLES: holes,
      STANDING: this.standing.byteOffset,
      HOLDS: kernels.put(Float32Array, holds),
      POSTED_ROWS: rows(network.posted) - ROW_BYTES * postedCode(0, 0),
      OPEN_ROWS: rows(network.open),
      LEVEL_ROW: rows(network.leads) + ROW_BYTES * holes,
      TURN_ROWS: rows(network.turns),
      FIRST_ENDINGS: words(range(holes + 1).map((hole) => card.firstEnding(hole))),
      FIRST_ANCHORS: words(range(holes + 1).map((hole) => anchors.slice(0, hole).flat().length)),
      ANCHORS: words(anchors.flat().map((ending) => postedCode(ending, THEIRS))),
      BELOW: words(below),
      SHARES: kernels.put(Float64Array, share),
      LOGITS: kernels.take(Float32Array, most).byteOffset,
      EQUITIES: kernels.take(Float64Array, most).byteOffset,
      WORTH: this.worth.byteOffset,
    };
    this.layout = words(Object.values(layout));
  }

  fill(board: CardBoard, worth: Float64Array): void {
    this.features.read(board, 1 - board.seat, this.standing);
    // So that the endings that are not open come back as they were.
    this.worth.set(worth);
    this.call.estimateTurn(this.layout, board.mover.open);
    worth.set(this.worth);
  }
}
