import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A modal panel. The browser traps the focus in it, closes it on Escape, and gives the focus back. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** A table whose first `texts` columns are set flush left and the rest, figures, flush right. */
export function Figures({
  heads,
  rows,
  texts = 1,
}: {
  heads: string[];
  rows: string[][];
  texts?: number;
}): JSX.Element {
  const align = (column: number): string => (column < texts ? "text" : "figure");
  return (
    <div class="scrolls">
      <table class="figures">
        <thead>
          <tr>
            {heads.map((head, column) => (
              <th key={head} scope="col" class={align(column)}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.join()}>
              {heads.map((head, column) => (
                <td key={head} class={align(column)}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
