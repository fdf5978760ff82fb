import { RunError } from "../base/errors.js";
import { KERNELS } from "../generated/kernels.js";

let compiled: WebAssembly.Module | undefined;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function compile(): WebAssembly.Module {
  const bytes = fromBase64(KERNELS);
  if (globalThis.WebAssembly?.validate(bytes)) return new WebAssembly.Module(bytes);
  throw new RunError(
    "This needs WebAssembly with SIMD, which is not available here. It takes a processor with SSE4.1 or NEON, and a runtime that has not turned it off.",
  );
}

/** A kind of typed array. */
export interface ViewType<View> {
  new (buffer: ArrayBufferLike, at: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

/** An instance of the kernels in assembly/, with a memory of its own that is handed out front to back. */
export class Kernels<Exports> {
  readonly call: Exports;
  readonly buffer: ArrayBuffer;
  private used = 0;

  constructor(bytes: number) {
    compiled ??= compile();
    const pages = Math.ceil(bytes / 65536) + 1;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.call = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Exports;
    this.buffer = memory.buffer;
  }

  /** A typed array in the kernels' memory, starting on a cache line. Its `byteOffset` is its address. */
  take<View>(Type: ViewType<View>, length: number): View {
    const view = new Type(this.buffer, this.used, length);
    this.used += Math.ceil((length * Type.BYTES_PER_ELEMENT) / 64) * 64;
    return view;
  }

  /** Copies a list into the memory, and returns its address. */
  put(Type: ViewType<{ set(items: ArrayLike<number>): void; byteOffset: number }>, items: ArrayLike<number>): number {
    const list = this.take(Type, items.length);
    list.set(items);
    return list.byteOffset;
  }
}
