import { InputError } from "../base/errors.js";
import { parseCount } from "../text/numbers.js";
import { checkRoom, classifyMany, type Patterns } from "./classifier.js";
import { Kernels } from "./kernels.js";
import { MAX_DICE, pack } from "./packed.js";
import { orderedThrows } from "./random.js";

type Address = WebAssembly.Global;
type FaceExports = Record<"ORDERED" | "FACES" | "FOUND", Address> & {
  classifyRolls(count: number, dice: number): number;
};

const ROLLS_PER_CALL = 4096;

type FaceKernel = (faces: Uint8Array) => Uint16Array;

/** Looks rolls up in a table over all ordered rolls, in WebAssembly. */
function faceKernel(dice: number): FaceKernel {
  const { call, buffer } = new Kernels<FaceExports>(1 << 18);
  const throws = orderedThrows(dice);
  const given = new Uint8Array(buffer, call.FACES.value, ROLLS_PER_CALL * dice);
  const found = new Uint16Array(buffer, call.FOUND.value, ROLLS_PER_CALL);
  classifyMany(throws, new Uint16Array(buffer, call.ORDERED.value, throws.length));
  return (faces) => {
    given.set(faces);
    // `pack` names the byte that is not a face.
    if (!call.classifyRolls(faces.length / dice, dice)) for (const face of faces) pack([face]);
    return found.subarray(0, faces.length / dice);
  };
}

const kernels: FaceKernel[] = [];

/** Classifies rolls straight from their faces, which lie end to end, `dice` to a roll and in any order. */
export function classifyFaces<Out extends Patterns = Uint16Array>(
  faces: Uint8Array,
  dice: number,
  patterns?: Out,
): Out {
  if (!(faces instanceof Uint8Array))
    throw new InputError("classifyFaces takes a Uint8Array of faces, roll after roll.");
  const size = parseCount("The number of dice in a roll", dice, 1, MAX_DICE);
  const count = faces.length / size;
  if (!Number.isInteger(count)) throw new InputError(`${faces.length} faces do not make whole rolls of ${size}.`);
  const out = patterns ?? (new Uint16Array(count) as Out);
  checkRoom(out, count);
  kernels[size] ??= faceKernel(size);
  for (let first = 0; first < count; first += ROLLS_PER_CALL)
    out.set(kernels[size](faces.subarray(first * size, (first + ROLLS_PER_CALL) * size)), first);
  return out;
}
