import { createInterface, type Interface } from "node:readline";
import { forTerminal } from "../../terminal/output.js";

/** Lines from a terminal or a pipe. Lines that arrive early wait their turn. */
export class Keyboard {
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly interactive = process.stdin.isTTY === true && process.stdout.isTTY === true;
  private closed = false;

  constructor(signal: AbortSignal) {
    this.reader = createInterface({
      input: process.stdin,
      output: this.interactive ? process.stdout : undefined,
      crlfDelay: Number.POSITIVE_INFINITY,
    });
    this.lines = this.reader[Symbol.asyncIterator]();
    // On a terminal readline takes Ctrl-C for itself, so it is handed on.
    this.reader.on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
    // After Ctrl-Z and fg, readline stays paused until it is told otherwise.
    this.reader.on("SIGCONT", () => this.reader.resume());
    this.reader.on("close", () => {
      this.closed = true;
    });
    signal.addEventListener("abort", () => this.close());
  }

  /** The next line, or null at the end of input. */
  async ask(question: string): Promise<string | null> {
    const prompt = forTerminal(question);
    if (this.interactive && !this.closed) {
      this.reader.setPrompt(prompt);
      this.reader.prompt();
    } else process.stdout.write(prompt);
    const { done, value } = await this.lines.next();
    const line = done
      ? null
      : value
          .replace(/^\uFEFF/, "")
          .slice(0, 200)
          .trim();
    if (!this.interactive || done) process.stdout.write(`${forTerminal(line ?? "")}\n`);
    return line;
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }
}
