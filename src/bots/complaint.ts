// Why a program died, from what it wrote to standard error.

/** How much of the end of that is kept, in characters. */
export const STDERR_TAIL_LENGTH = 8000;

/** The lines that interpreters put after an error: its stack, and their own notes. */
const TRAILER = /^\s|^[}\]]|^(?:Node\.js v|\(Use `node|Require stack:|- |note: |stack traceback:|exit status )/;
const NAMES_AN_ERROR = /^(?:Uncaught )?[\w.]*(?:Error|Exception)\b|^panic: /;
const STACK_LINE = /^\s+at |^goroutine /;

/** A program's streams are sockets, which Linux does not let it open again by name. */
const REOPENED = /^(?=.*\/dev\/std(in|out|err)\b).*(?:no such device or address|ENXIO)/im;

/** The line that says what went wrong. Python puts it last; Node, Java and Go put it before the stack. */
export function causeIn(complaint: string): string {
  const lines = complaint.split(/\r?\n/).filter((line) => line.trim() !== "");
  const stack = lines.findLastIndex((line) => STACK_LINE.test(line));
  const named = lines.slice(0, Math.max(0, stack)).findLast((line) => NAMES_AN_ERROR.test(line));
  return named ?? lines.findLast((line) => !TRAILER.test(line)) ?? lines.at(-1)?.trim() ?? "";
}

/** What to do, if a program has tried to open one of its streams by name. */
export function streamAdvice(complaint: string): string | undefined {
  const stream = REOPENED.exec(complaint)?.[1];
  if (!stream) return undefined;
  const fix = {
    in: 'or put "cat |" before the command',
    out: 'or put "| cat" after the command',
    err: "as with >&2 in a shell",
  };
  return `/dev/std${stream} cannot be opened by name here. Use the stream that is open already, ${fix[stream as "in"]}`;
}
