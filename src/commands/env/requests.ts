import { messagesIn } from "../shared/messages.js";

/**
 * The lines of standard input. Solving a card may take minutes and an opponent may hang, so they are read ahead, to notice a
 * client that has gone meanwhile. `onGone` is called if the input ends before any request, or if the parent process ends too.
 * The end of the input alone is not enough, since a client that pipes its requests in still wants the replies.
 */
export function readRequests(onGone: () => void): AsyncGenerator<string> {
  const [input, parent] = [messagesIn(process.stdin), process.ppid];
  const readAhead = (hasGone: () => boolean): ReturnType<typeof input.next> => {
    const next = input.next();
    // A failure to read is thrown where `next` is awaited.
    next.then(({ done }) => done && setInterval(() => hasGone() && onGone(), 1000).unref()).catch(() => {});
    return next;
  };
  let next = readAhead(() => true);
  async function* lines(): AsyncGenerator<string> {
    for (let read = await next; !read.done; read = await next) {
      next = readAhead(() => process.ppid !== parent);
      for (const { line } of read.value) yield line;
    }
  }
  return lines();
}
