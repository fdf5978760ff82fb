import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { chipsAt } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import { shortenApart } from "../../text/width.js";

/** The state of the match: each player's holes, points or chips. */
export function Standing({ session }: { session: Session }): JSX.Element {
  const { board, names } = session;
  const [heads, marks] = [shortenApart(names, 16), board.rankingScores()];
  const seats = range(board.players).sort((a, b) => session.participantAt(a) - session.participantAt(b));
  const unit = board.objective.forChips ? "Chips" : board.objective.byHole ? "Holes won" : "Totals";
  return (
    <ul class={`standing${board.players > 2 ? " many" : ""}`} aria-label={unit}>
      {seats.map((seat) => (
        <li key={names[seat]} title={names[seat]} aria-current={seat === board.seat && !board.over}>
          <span>{heads[seat]}</span> <b>{board.objective.forChips ? chipsAt(session, seat) : marks[seat]}</b>
        </li>
      ))}
    </ul>
  );
}
