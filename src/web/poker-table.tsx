import type { JSX } from "preact";
import { seatRows } from "../coach/scoreboard.js";
import type { Session } from "../coach/session.js";
import type { PokerBoard } from "../games/poker/board.js";
import { nameFromId } from "../games/scorecard/cards.js";
import { range } from "../input/numbers.js";
import { Face, faceName } from "./die.js";

function HandDice({ faces }: { faces: readonly number[] }): JSX.Element {
  return (
    <span class="hand" role="img" aria-label={faces.map((face) => faceName(face, true)).join(" ")}>
      {range(faces.length).map((die) => (
        <span key={die} class="cube">
          <Face face={faces[die]} cards />
        </span>
      ))}
    </span>
  );
}

export function PokerTable({ session, round }: { session: Session; round: PokerBoard }): JSX.Element {
  return (
    <>
      <table class="card seats">
        <caption>
          Round {session.rounds.length} of {session.setup.rounds} <span>Pot: {round.players} chips</span>
        </caption>
        <thead>
          <tr>
            <th scope="col">Player</th>
            <th scope="col">Hand</th>
            <th scope="col" class="box">
              Chips
            </th>
          </tr>
        </thead>
        <tbody>
          {seatRows(session, round).map(({ name, chips, rank, leads }, seat) => (
            <tr key={name} class={leads ? "latest" : seat === round.seat ? "moving" : ""}>
              <th scope="row">
                <span class="number">{seat + 1}</span> {name}
              </th>
              <td>
                {rank && <HandDice faces={round.hands[seat].dice} />}
                <small>{rank ? nameFromId(rank) : seat === round.seat ? "to play" : ""}</small>
                {leads && <span class="mark posted">{round.over ? "wins" : "to beat"}</span>}
              </td>
              <td class="box">{chips}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="ladder">{round.game.ranks.toReversed().map(nameFromId).join(" › ")}</p>
    </>
  );
}
