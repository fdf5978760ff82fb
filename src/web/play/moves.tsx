import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { logOf } from "../../coach/log.js";
import type { Session } from "../../coach/session.js";

/** The log shows the whole of any game but the longest evenings of poker dice. */
const MAX_LINES = 3000;

export function Moves({ session }: { session: Session }): JSX.Element {
  const [open, setOpen] = useState(false);
  const log = useMemo(() => (open ? logOf(session) : []), [open, session.state]);
  return (
    <details class="panel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Moves</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that */}
      <section class="log" tabIndex={0} aria-label="Moves">
        <div role="log">{log.map((text, line) => line >= log.length - MAX_LINES && <p key={line}>{text}</p>)}</div>
      </section>
    </details>
  );
}
