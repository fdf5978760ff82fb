import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, concatBytes } from "@noble/hashes/utils";
import { InputError, messageOf, quote } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { keepsOf } from "../../dice/keeps.js";
import { fromBase64 } from "../../dice/kernels.js";
import { gameOf, perGame, requireCard } from "../../games/game.js";
import type { Scorecard } from "../../games/scorecard/scorecard.js";
import { isObject } from "../../text/json.js";
import { featuresOf } from "./features.js";
import { LAYERS, parameterCount } from "./network.js";

const WEIGHTS_FORMAT = "dice-caddie-weights";
export const GENERAL_FORMAT = "dice-caddie-general-weights";
const VERSION = 1;
const DIGEST_BYTES = 32;
/** Turns of at least so many throws and dice have general weights of their own. With fewer dice those play no better. */
const LONG_TURN = { rolls: 4, dice: 5 };

/** A digest of all that decides how a card plays. Names are left out, so an exported card shares its weights. */
const fingerprintOf = perGame((card: Scorecard): string => {
  const { dice, rolls, order, winner } = card.definition;
  const ordered = keepsOf(dice).rolls.toSorted((a, b) => a - b);
  const scores = range(card.endingRows).flatMap((unused) =>
    card.holes.map((_, hole) => ordered.map((roll) => card.scoreAt(hole, roll, unused))),
  );
  return bytesToHex(sha256(JSON.stringify([dice, rolls, order, winner, scores])));
});

/** One line of JSON, then the payload, then the SHA-256 of both. */
export function encodeChecksummed(
  format: string,
  header: Record<string, unknown>,
  payload: readonly ArrayBufferView[],
): Uint8Array {
  const head = new TextEncoder().encode(`${JSON.stringify({ format, version: VERSION, ...header })}\n`);
  const body = concatBytes(
    head,
    ...payload.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
  );
  return concatBytes(body, sha256(body));
}

/** Opens what `encodeChecksummed` made. `name` is the file's, for the error. */
export function decodeChecksummed(
  format: string,
  bytes: Uint8Array,
  name: string,
): { header: Record<string, unknown>; payload: ArrayBuffer } {
  const lineEnd = bytes.indexOf(10);
  let header: unknown;
  try {
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, Math.min(lineEnd, 2 ** 20))));
  } catch {
    // Said below.
  }
  if (!isObject(header) || header.format !== format) {
    throw new InputError(`${name} is damaged, or is not a ${format} file. Make one with caddie train.`);
  }
  if (header.version !== VERSION) {
    throw new InputError(
      `${name} is of version ${quote(header.version)}, and this release reads version ${VERSION}. Upgrade dice-caddie.`,
    );
  }
  if (bytesToHex(sha256(bytes.subarray(0, -DIGEST_BYTES))) !== bytesToHex(bytes.subarray(-DIGEST_BYTES))) {
    throw new InputError(
      `${name} is damaged: its checksum does not match. Copy it again, or make it anew with caddie train.`,
    );
  }
  return { header, payload: new Uint8Array(bytes.subarray(lineEnd + 1, -DIGEST_BYTES)).buffer };
}

/** `command` is the one that trained them. */
export function formatWeights(card: Scorecard, parameters: Float32Array, command: string): Uint8Array {
  const header = { game: card.id, rules: card.rules, fingerprint: fingerprintOf(card), layers: LAYERS, command };
  return encodeChecksummed(WEIGHTS_FORMAT, header, [parameters]);
}

function describe(game: unknown, rules: unknown): string {
  return messageOf(
    `${game} (${Object.entries(rules ?? {})
      .map((rule) => rule.join("="))
      .join(", ")})`,
  );
}

/** The parameters in a weights file, which must be for this card. */
export function parseWeights(card: Scorecard, bytes: Uint8Array, name: string): Float32Array {
  const { header, payload } = decodeChecksummed(WEIGHTS_FORMAT, bytes, name);
  if (header.fingerprint !== fingerprintOf(card)) {
    const [theirs, ours] = [describe(header.game, header.rules), describe(card.id, card.rules)];
    const mismatch = theirs === ours ? `another version of the card ${card.id}` : `${theirs}, not ${ours}`;
    throw new InputError(
      `${name} was trained for other rules: ${mismatch}. Play by those, or make new weights with caddie train.`,
    );
  }
  const parameters = new Float32Array(payload, 0, payload.byteLength >> 2);
  if (parameters.length === parameterCount(featuresOf(card).count) && parameters.every(Number.isFinite))
    return parameters;
  throw new InputError(`${name} is damaged: its numbers do not fit this card. Make it anew with caddie train.`);
}

export function hasOwnWeights(card: Scorecard): boolean {
  return fingerprintOf(card) === fingerprintOf(requireCard(gameOf({ source: "golf", rules: {} })));
}

export function parseGeneral(bytes: Uint8Array): Float32Array {
  return new Float32Array(decodeChecksummed(GENERAL_FORMAT, bytes, "The general weights file").payload);
}

/** The package has its weights in base64. The page's build fetches them as they are, which is a quarter less. */
const embedded = async (weights: string | Promise<Uint8Array>): Promise<Uint8Array> =>
  typeof weights === "string" ? fromBase64(weights) : weights;

/** The weights that come with the package: Golf Poker's own for that card, and for any other the general ones. */
export async function shippedWeights(card: Scorecard): Promise<Float32Array> {
  if (hasOwnWeights(card)) {
    const { WEIGHTS } = await import("../../generated/weights.js");
    return parseWeights(card, await embedded(WEIGHTS), "The champion's own weights file");
  }
  const general =
    card.rules.rolls < LONG_TURN.rolls || card.dice < LONG_TURN.dice
      ? (await import("../../generated/general-weights.js")).GENERAL_WEIGHTS
      : (await import("../../generated/long-turns-weights.js")).LONG_TURNS_WEIGHTS;
  return (await import("./general.js")).specialise(card, parseGeneral(await embedded(general)));
}
