import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { type BoardRow, type Box, boardRows, boardTotals } from "../../coach/scoreboard.js";
import { patternWords } from "../../games/pattern-words.js";
import type { GameState } from "../../games/state.js";
import { endedIn, sameChoice } from "../../games/turn.js";
import { shortenApart, widthOf } from "../../text/width.js";
import { Button, focusMainButton } from "../parts/controls.js";
import type { Controller } from "../state/controller.js";

/** With no `controller`, a board is only to be looked at. `names` are in seat order. */
export type BoardProps = { state: GameState; names: readonly string[]; controller?: Controller };

/** About how many letters fit across all the seats' columns on a phone. */
const LETTERS_ACROSS = 40;

const SPOKEN: Record<Box["state"], string> = {
  empty: "open",
  score: "",
  posted: "posted, to beat:",
  won: "won with",
  lost: "lost with",
  halved: "halved with",
};

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const offers = [...document.querySelectorAll<HTMLElement>(".offer")];
  offers.at((offers.indexOf(event.target as HTMLElement) + step) % offers.length)?.focus();
}

function Offer({ controller, row }: { controller: Controller; row: BoardRow }): JSX.Element | null {
  const { hole, name, offer } = row;
  const { hinting, assessed, assessment } = controller;
  if (!offer) return null;
  const { score, bonus, outcome } = offer;
  const best = hinting && assessed && assessment?.hints[0] && sameChoice(assessment.hints[0].choice, { hole });
  const write = (): void => {
    focusMainButton();
    controller.attempt({ hole });
  };
  return (
    <Button
      class={["offer", outcome, score === 0 && "zero", best && "best"].filter(Boolean).join(" ")}
      onClick={write}
      onKeyDown={moveFocus}
    >
      <span class="spoken">Write </span>
      {score}
      <span class="spoken"> in {name} </span>
      {bonus > 0 && <small>+{bonus}</small>}
      {outcome && <small>{outcome}</small>}
    </Button>
  );
}

function Mark({ box: { state, text, score } }: { box: Box }): JSX.Element {
  const spoken = `${SPOKEN[state]} ${score ?? ""}`.trim();
  return (
    <span class={`mark ${state}`} role="img" aria-label={spoken}>
      <b>{text}</b>
      {state !== "score" && state !== "empty" && <small>{state === "posted" ? "to beat" : `with ${score}`}</small>}
    </span>
  );
}

export function Scorecards({ state, names, controller }: BoardProps): JSX.Element {
  const { board } = state;
  const seats = range(board.players);
  const heads = shortenApart(names, board.players === 1 ? 30 : 16);
  const longestWord = board.players > 2 ? Math.max(...heads.flatMap((head) => head.split(/[\s#-]/)).map(widthOf)) : 0;
  const latest = controller?.session.turns.at(-1)?.outcome;
  const totals = boardTotals(board);
  const columnClass = (seat: number): string => (seat === board.seat && !board.over ? "box moving" : "box");
  return (
    <table
      class={`card${board.players > 2 ? " crowded" : ""}${longestWord * board.players > LETTERS_ACROSS ? " packed" : ""}`}
      style={{ "--seats": board.players }}
    >
      <thead>
        <tr>
          <th scope="col">Hole</th>
          {seats.map((seat) => (
            <th key={seat} scope="col" class={columnClass(seat)} title={names[seat]}>
              <span class="name">{heads[seat].replace("#", "\u200b#")}</span>
              <b>{totals[totals.length - 1].figures[seat]}</b>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {boardRows(state).map((row) => (
          <tr key={row.id} class={latest && endedIn(latest) === row.id ? "latest" : ""}>
            <th scope="row">
              <span class="number">{row.hole + 1}</span> {row.name}{" "}
              <small>{patternWords(board.sides[0].card, row.hole)}</small>
            </th>
            {seats.map((seat) => (
              <td key={seat} class={columnClass(seat)}>
                {controller?.choosing && row.offer && seat === board.seat ? (
                  <Offer controller={controller} row={row} />
                ) : (
                  <Mark box={row.boxes[seat]} />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        {totals.map(({ name, figures }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {seats.map((seat) => (
              <td key={seat} class="box">
                {figures[seat]}
              </td>
            ))}
          </tr>
        ))}
      </tfoot>
    </table>
  );
}
