import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../../base/lists.js";
import { type BoardRow, type Box, boardRows, boardTotals } from "../../coach/scoreboard.js";
import { patternWords } from "../../games/pattern-words.js";
import type { GameState } from "../../games/state.js";
import { endedIn, type PlayedTurn, sameChoice } from "../../games/turn.js";
import { shortenApart } from "../../text/width.js";
import { Button } from "../parts/controls.js";
import type { Controller } from "../state/controller.js";
import { boxAddress } from "../state/dice-entry.js";

/** With no `controller`, a board is only to be looked at. `names` are in seat order. */
export type BoardProps = { state: GameState; names: readonly string[]; controller?: Controller };

/** The ways to lay out a card, of which the first that fits is used. Names may run up their columns, and halves be stacked. */
const LAYOUTS = ["", "upright", "stacked", "upright stacked"];

const SPOKEN: Record<Box["state"], string> = {
  empty: "open",
  score: "",
  posted: "posted, to beat:",
  won: "won with",
  lost: "lost with",
  halved: "halved with",
};

/** Up and Down go through the open holes in order. Left and Right go to the nearest one in the card's other half. */
function moveFocus(event: KeyboardEvent): void {
  const [from, offers] = [event.target as HTMLElement, [...document.querySelectorAll<HTMLElement>(".offer")]];
  const [at, step] = [offers.indexOf(from), { ArrowDown: 1, ArrowUp: -1, ArrowLeft: 0, ArrowRight: 0 }[event.key]];
  if (step === undefined) return;
  event.preventDefault();
  const gap = (offer: HTMLElement): number =>
    Math.abs(offer.getBoundingClientRect().top - from.getBoundingClientRect().top);
  const across = offers
    .filter((offer) => offer.closest("table") !== from.closest("table"))
    .sort((a, b) => gap(a) - gap(b));
  (at < 0 ? offers[0] : step === 0 ? across[0] : offers.at((at + step) % offers.length))?.focus();
}

/** A `ref` for the cards. How wide a name is depends on the font and on the size of text, so it is measured. */
function useFittingLayout(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const cards = ref.current as HTMLDivElement;
    const fit = (): void =>
      void LAYOUTS.find((layout) => {
        cards.dataset.layout = layout;
        return cards.scrollWidth <= cards.clientWidth;
      });
    // A layout that changed within the observer's own call would be reported as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(cards);
    fit();
    return () => observer.disconnect();
  });
  return ref;
}

function ScoreButton({ controller, row }: { controller: Controller; row: BoardRow }): JSX.Element | null {
  const { hole, name, offer } = row;
  const { hinting, assessment } = controller.now;
  if (!offer) return null;
  const { score, bonus, outcome } = offer;
  const best = hinting && assessment?.hints[0] && sameChoice(assessment.hints[0].choice, { hole });
  return (
    <Button
      class={["offer", outcome, score === 0 && "zero", best && "best"].filter(Boolean).join(" ")}
      onClick={() => controller.submitMove({ hole })}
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
      {(state === "won" || state === "lost" || state === "halved") && <small>{score}</small>}
    </span>
  );
}

/** One seat's box in a hole: a move to make there, or what is written there, which with real dice can be corrected. */
function Cell({ controller, row, seat }: { controller?: Controller; row: BoardRow; seat: number }): JSX.Element {
  const mark = <Mark box={row.boxes[seat]} />;
  if (!controller) return mark;
  const [{ session, choosing, address }, { entry }] = [controller, controller.now];
  const { board, turns, correction } = session;
  const isHere = (turn: PlayedTurn): boolean =>
    turn.seat === seat && turn.outcome !== undefined && endedIn(turn.outcome) === row.id;
  // The scores that follow a turn which is being corrected stay in view.
  const later = correction?.before.slice(correction.turn + 1).find(isHere)?.outcome?.score;
  if (seat === board.seat && choosing && row.offer) return <ScoreButton controller={controller} row={row} />;
  if (seat === board.seat && entry.entryMode === "score" && board.open & (1 << row.hole))
    return (
      <Button
        class="offer blank"
        aria-label={`Score ${row.name}`}
        onClick={() => address.open("score", boxAddress(session, row.hole))}
      >
        {later === undefined ? "+" : <span class="later">{later}</span>}
      </Button>
    );
  const turn = turns.findIndex(isHere);
  if (turn < 0 && later !== undefined) return <span class="later">{later}</span>;
  if (turn < 0 || !session.canCorrect(turn)) return mark;
  // The keyboard reaches these through Correct.
  return (
    <Button class="written" tabIndex={-1} onClick={() => controller.correct(turn)}>
      <span class="spoken">Correct {row.name}: </span>
      {mark}
    </Button>
  );
}

type CardSection = { rows: BoardRow[]; totals: ReturnType<typeof boardTotals> };

/** A card for one or two stands in two columns, so that a phone shows it whole. Any upper boxes have the first to themselves. */
function partsOf(state: GameState): CardSection[] {
  const { players, sides } = state.board;
  const [rows, totals, { bonusHoles }] = [boardRows(state), boardTotals(state.board), sides[0].card];
  if (players > 2 || rows.length <= 6) return [{ rows, totals }];
  const upper = Math.log2(bonusHoles + 1);
  const split = Number.isInteger(upper) && upper > 2 && upper < rows.length ? upper : Math.ceil(rows.length / 2);
  const first = bonusHoles === 0 ? 0 : 2;
  return [
    { rows: rows.slice(0, split), totals: totals.slice(0, first) },
    { rows: rows.slice(split), totals: totals.slice(first) },
  ];
}

export function Scorecards({ state, names, controller }: BoardProps): JSX.Element {
  const { board } = state;
  const [seats, parts] = [range(board.players), partsOf(state)];
  const heads = shortenApart(names, 16);
  const cards = useFittingLayout();
  const latest = controller?.session.turns.at(-1)?.outcome;
  const columnClass = (seat: number): string => (seat === board.seat && !board.over ? "box moving" : "box");
  // In play, the last line of all is at the top of the screen already.
  if (controller) parts[parts.length - 1].totals.pop();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys move among the buttons in it
    <div
      class="cards"
      ref={cards}
      tabIndex={-1}
      style={{ "--seats": board.players }}
      onKeyDown={controller && moveFocus}
    >
      {parts.map(({ rows, totals }) => (
        <table key={rows[0].id} class={board.players > 2 ? "card crowded" : "card"}>
          <thead>
            <tr>
              <th scope="col">Hole</th>
              {seats.map((seat) => (
                <th key={seat} scope="col" class={columnClass(seat)} title={names[seat]}>
                  <span class="name">{heads[seat].replace("#", "\u200b#")}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.id} class={latest && endedIn(latest) === row.id ? "latest" : ""}>
                <th scope="row" title={patternWords(board.sides[0].card, row.hole)}>
                  {row.name}
                </th>
                {seats.map((seat) => (
                  <td key={seat} class={columnClass(seat)}>
                    <Cell controller={controller} row={row} seat={seat} />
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
      ))}
    </div>
  );
}
