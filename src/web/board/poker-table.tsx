import type { JSX } from "preact";
import type { Session } from "../../coach/session.js";
import type { PokerBoard } from "../../games/poker/board.js";
import { nameFromId } from "../../text/names.js";
import { pluralize } from "../../text/numbers.js";
import { shortenApart } from "../../text/width.js";
import { SmallDice } from "../parts/die.js";

/** A round of poker dice. A `session` adds its number. */
export function PokerTable(props: { board: PokerBoard; names: readonly string[]; session?: Session }): JSX.Element {
  const { board, names, session } = props;
  const { game, hands, over, throwsAllowed, round } = board;
  const limit = board.throwDependent
    ? "to play, and sets the throws"
    : `to play, with ${pluralize(throwsAllowed, "throw")}`;
  return (
    <table class="card seats">
      {session && (
        <caption>
          Round {session.rounds.length} of {session.setup.rounds} <span>Pot: {board.players} chips</span>
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col">Player</th>
          <th scope="col">Hand</th>
        </tr>
      </thead>
      <tbody>
        {shortenApart(names, 16).map((name, seat) => {
          const leads = hands[seat]?.level === round.best;
          return (
            <tr key={name} class={leads ? "latest" : seat === board.seat ? "moving" : ""}>
              <th scope="row">
                <span class="number">{seat + 1}</span> {name}
              </th>
              <td>
                {hands[seat] && <SmallDice faces={hands[seat].dice} game={game} />}
                <small>{hands[seat] ? nameFromId(hands[seat].rank) : seat === board.seat ? limit : ""}</small>
                {leads && <span class="tag">{over ? "takes the pot" : "to beat"}</span>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
