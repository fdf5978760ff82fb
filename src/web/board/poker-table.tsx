import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { chipsAt, formatChips } from "../../coach/scoreboard.js";
import type { Session } from "../../coach/session.js";
import type { PokerBoard } from "../../games/poker/board.js";
import { nameFromId } from "../../text/names.js";
import { counted } from "../../text/numbers.js";
import { SmallDice } from "../parts/die.js";

function Standings({ session: { setup, chips } }: { session: Session }): JSX.Element {
  const order = range(chips.length).sort((a, b) => chips[b] - chips[a]);
  const won = (player: number): boolean => formatChips(chips[player]) === formatChips(chips[order[0]]);
  return (
    <table class="card seats standings">
      <caption>Final standings</caption>
      <tbody>
        {order.map((player) => (
          <tr key={player} class={won(player) ? "latest" : ""}>
            <th scope="row">
              {setup.participants[player].name} {won(player) && <span class="tag">wins</span>}
            </th>
            <td class="box">{formatChips(chips[player])} chips</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A round of poker dice. A `session` adds the chips. */
export function PokerTable(props: { board: PokerBoard; names: readonly string[]; session?: Session }): JSX.Element {
  const { board, names, session } = props;
  const { game, hands, over, throwsAllowed, round } = board;
  const finished = session?.phase === "over";
  const limit = board.timed ? "to play, and sets the throws" : `to play, with ${counted(throwsAllowed, "throw")}`;
  return (
    <>
      {finished && <Standings session={session} />}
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
            {session && (
              <th scope="col" class="box">
                Chips
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {names.map((name, seat) => {
            const leads = hands[seat]?.level === round.best;
            return (
              <tr key={name} class={leads && !finished ? "latest" : seat === board.seat ? "moving" : ""}>
                <th scope="row">
                  <span class="number">{seat + 1}</span> {name}
                </th>
                <td>
                  {hands[seat] && <SmallDice faces={hands[seat].dice} game={game} />}
                  <small>{hands[seat] ? nameFromId(hands[seat].rank) : seat === board.seat ? limit : ""}</small>
                  {leads &&
                    (finished ? (
                      <small>· took the pot</small>
                    ) : (
                      <span class="tag">{over ? "takes the pot" : "to beat"}</span>
                    ))}
                </td>
                {session && <td class="box">{chipsAt(session, seat)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p class="ladder">{game.ranks.toReversed().map(nameFromId).join(" › ")}</p>
    </>
  );
}
