import { createRequire } from "node:module";
import type { SingleBar } from "cli-progress";
import type { Progress, ProgressOptions } from "../base/progress.js";
import { note } from "../terminal/output.js";
import { formatCount } from "../text/numbers.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Work that ends sooner than this shows no bar. */
const BAR_AFTER_MS = 150;
const LINE_EVERY_MS = 5000;

/** Progress on standard error: a bar on a terminal, and elsewhere a plain line now and then. */
class ProgressDisplay {
  private bar: SingleBar | undefined;
  private unit = "";
  private shownAt = performance.now();

  show({ unit, done, total, status = "" }: Progress): void {
    const text = `${formatCount(done)} of ${formatCount(total)} ${unit}${status && ` · ${status}`}`;
    const waited = performance.now() - this.shownAt;
    if (!process.stderr.isTTY) {
      if (waited < LINE_EVERY_MS) return;
      note(text);
      this.shownAt += waited;
      return;
    }
    if (unit !== this.unit || done >= total) this.clear();
    this.unit = unit;
    if (done >= total || waited < BAR_AFTER_MS) return;
    if (!this.bar) {
      const { SingleBar, Presets, Format }: typeof import("cli-progress") = createRequire(import.meta.url)(
        "cli-progress",
      );
      this.bar = new SingleBar(
        {
          format: status ? "{bar} {text}" : "{bar} {percentage}% {text}{eta_formatted}",
          // Until there is a rate, the library hands over a word in place of the seconds.
          formatTime: (seconds, ...rest) =>
            typeof seconds === "number" ? ` · ${Format.TimeFormat(seconds, ...rest)} left` : "",
          barsize: 24,
          clearOnComplete: true,
          etaBuffer: 200,
          linewrap: true,
        },
        Presets.shades_classic,
      );
      this.bar.start(total, done, { text });
    }
    this.bar.update(done, { text });
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}

/** Does some work with progress and notes on standard error. If it is `interruptible`, Ctrl-C aborts its signal, and a second one exits. */
export async function withProgress<T>(
  interruptible: boolean,
  work: (options: ProgressOptions, clear: () => void) => Promise<T>,
): Promise<T> {
  const meter = new ProgressDisplay();
  const stop = new AbortController();
  let stoppedAt = 0;
  const onSignal = (): void => {
    // npm passes a Ctrl-C on as well, so one press may arrive twice.
    if (stop.signal.aborted && performance.now() - stoppedAt > 1000) process.exit(130);
    stoppedAt ||= performance.now();
    stop.abort();
  };
  for (const signal of interruptible ? SIGNALS : []) process.on(signal, onSignal);
  const onNote = (text: string): void => {
    meter.clear();
    note(text);
  };
  try {
    return await work({ signal: stop.signal, onProgress: (progress) => meter.show(progress), onNote }, () =>
      meter.clear(),
    );
  } finally {
    meter.clear();
    // After an interrupt the handlers stay, so that an echo of the signal cannot cut off the last message.
    if (!stop.signal.aborted) for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
