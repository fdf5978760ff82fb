import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reviewTables } from "../coach/review-tables.js";
import type { Controller } from "./controller.js";
import { Dialog, Figures } from "./dialog.js";
import { download } from "./storage.js";
import { useAnswer } from "./use-answer.js";

export function ReviewPanel({
  controller: { session, engine },
  onClose,
}: {
  controller: Controller;
  onClose(): void;
}): JSX.Element {
  const [record] = useState(() => session.record());
  const { value, problem } = useAnswer(record, () => engine.review(record));
  return (
    <Dialog title="Review" onClose={onClose}>
      <p>
        Each throw and each choice moved the {session.board.equityName}. Together they lead from the start to the
        result.
      </p>
      {value ? (
        reviewTables(value, session.board.players).map(({ title, ...table }) => (
          <section key={title}>
            <h3>{title}</h3>
            {table.rows.length > 0 && <Figures {...table} />}
          </section>
        ))
      ) : (
        <p role="status">{problem ?? "Going through the game…"}</p>
      )}
      <div class="form-foot">
        <button type="button" onClick={() => download("game.jsonl", record)}>
          Download the game
        </button>
      </div>
    </Dialog>
  );
}
