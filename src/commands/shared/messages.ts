import { InputError } from "../../base/errors.js";
import { pluralize } from "../../text/numbers.js";

/** In bytes. */
const LONGEST_MESSAGE = 1_000_000;
const FRAME_HEADER = /^\{"bytes":(\d+),/;

/** A line that is not blank and, if it is the header of a frame, the bytes that follow it. Those last until more is read, and a thread can share them. */
export type InputMessage = { line: string; payload?: Uint8Array };

/** The whole messages in each piece of some input. A program is sent many questions at once, and they are answered so. */
export async function* messagesIn(input: AsyncIterable<Buffer>): AsyncGenerator<InputMessage[]> {
  const buffer = Buffer.from(new SharedArrayBuffer(2 * LONGEST_MESSAGE));
  let length = 0;
  for await (const piece of input) {
    const messages: InputMessage[] = [];
    let rest = buffer.subarray(0, length + piece.copy(buffer, length));
    for (let end = rest.indexOf("\n"); end >= 0; end = rest.indexOf("\n")) {
      const line = rest.toString("utf8", 0, end).trim();
      const after = end + 1 + Number(FRAME_HEADER.exec(line)?.[1] ?? 0);
      if (after > rest.length) break;
      if (line) messages.push({ line, payload: after > end + 1 ? rest.subarray(end + 1, after) : undefined });
      rest = rest.subarray(after);
    }
    if (messages.length > 0) yield messages;
    length = rest.byteOffset > 0 ? rest.copy(buffer) : rest.length;
    if (length > LONGEST_MESSAGE)
      throw new InputError(
        `A line of input has at most ${pluralize(LONGEST_MESSAGE, "byte")}. End each with a newline.`,
      );
  }
  const line = buffer.toString("utf8", 0, length).trim();
  if (line) yield [{ line }];
}
