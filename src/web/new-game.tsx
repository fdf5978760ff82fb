import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { distinctNames, MAX_NAME, MAX_ROUNDS, Session } from "../coach/session.js";
import { BUILT_IN_NAMES } from "../contract/built-in-names.js";
import { parseSeed } from "../dice/generator.js";
import { GAME_IDS, type Game, getGame, houseRulesOf } from "../games/game.js";
import { MAX_PLAYERS } from "../games/poker/poker-dice.js";
import { messageOf } from "../input/errors.js";
import { decodeText } from "../input/json.js";
import { parseCount, range } from "../input/numbers.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { openGame } from "./storage.js";

const PERSON = "person";
const NOBODY = "nobody";
const MOST_FILE_BYTES = 16 * 2 ** 20;

function sessionFrom(form: FormData, offered: Game): Session {
  const field = (name: string): string => String(form.get(name) ?? "").trim();
  const game = getGame(offered.id, Object.fromEntries(houseRulesOf(offered).map(({ name }) => [name, field(name)])));
  const opponent = field("opponent");
  const seats = opponent === NOBODY ? 1 : game.seats.most > 2 ? parseCount("Seats", field("seats"), 2, MAX_PLAYERS) : 2;
  const strategies = range(seats).map((seat) =>
    seat === 0 || (seat === 1 && opponent === PERSON) ? null : opponent === PERSON ? "champion" : opponent,
  );
  const typed = [field("name") || (opponent === PERSON ? "Player 1" : "You"), field("friend") || "Player 2"];
  const names = distinctNames(strategies.map((strategy, seat) => strategy ?? typed[seat]));
  const [first, ...others] = strategies.map((strategy, seat) => ({ name: names[seat], strategy }));
  return new Session(game, {
    seed: parseSeed(field("seed") || undefined),
    participants: form.has("second") ? [...others, first] : [first, ...others],
    rounds: game.wonOn === "pot" ? parseCount("Rounds", field("rounds"), 1, MAX_ROUNDS) : 1,
    manualDice: false,
  });
}

export function NewGame({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { session } = controller;
  const { participants, rounds } = session.setup;
  const people = participants.filter(({ strategy }) => strategy === null).map(({ name }) => name);
  const wasPoker = session.game.wonOn === "pot";
  const [game, setGame] = useState<Game>(getGame(GAME_IDS.includes(session.game.id) ? session.game.id : "golf"));
  const [opponent, setOpponent] = useState(
    participants.length === 1
      ? NOBODY
      : people.length > 1
        ? PERSON
        : (participants.find(({ strategy }) => strategy)?.strategy ?? "champion"),
  );
  const [problem, setProblem] = useState("");
  const begin = async (make: () => Session | Promise<Session>): Promise<void> => {
    try {
      controller.start(await make());
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const open = async (file: File | undefined): Promise<Session> => {
    if (!file || file.size > MOST_FILE_BYTES) throw new Error("Choose a saved game of at most 16 MB.");
    return (await openGame(decodeText(new Uint8Array(await file.arrayBuffer())))).session;
  };
  const current = (rule: string): string => (game.id === session.game.id ? String(session.game.rules[rule]) : "");
  const canBeAlone = game.seats.least === 1;
  return (
    <Dialog title="New game" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          begin(() => sessionFrom(form, game));
        }}
      >
        <div class="fields">
          <label>
            Game
            <select name="game" value={game.id} onChange={(event) => setGame(getGame(event.currentTarget.value))}>
              {GAME_IDS.map((id) => (
                <option key={id} value={id}>
                  {getGame(id).name}
                </option>
              ))}
            </select>
          </label>
          <label>
            Opponent
            <select
              name="opponent"
              value={opponent === NOBODY && !canBeAlone ? "champion" : opponent}
              onChange={(event) => setOpponent(event.currentTarget.value)}
            >
              {BUILT_IN_NAMES.toReversed().map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
              <option value={PERSON}>a friend at this screen</option>
              {canBeAlone && <option value={NOBODY}>nobody: play alone</option>}
            </select>
          </label>
          <label>
            Your name{" "}
            <input
              name="name"
              maxLength={MAX_NAME}
              placeholder="You"
              defaultValue={people[0] === "You" ? "" : people[0]}
            />
          </label>
          {opponent === PERSON && (
            <label>
              Your friend's name{" "}
              <input name="friend" maxLength={MAX_NAME} placeholder="Player 2" defaultValue={people[1]} />
            </label>
          )}
          {game.wonOn === "pot" && (
            <>
              <label>
                Seats{" "}
                <input
                  name="seats"
                  type="number"
                  min={2}
                  max={MAX_PLAYERS}
                  defaultValue={String(wasPoker ? participants.length : 3)}
                />
              </label>
              <label>
                Rounds{" "}
                <input
                  name="rounds"
                  type="number"
                  min={1}
                  max={MAX_ROUNDS}
                  defaultValue={String(wasPoker ? rounds : 10)}
                />
              </label>
            </>
          )}
        </div>
        <label>
          <input name="second" type="checkbox" /> Let the opponent start
        </label>
        <details>
          <summary>House rules and seed</summary>
          <div class="fields" key={game.id}>
            {houseRulesOf(game).map(({ name, values, meaning }) => (
              <label key={name} title={meaning}>
                {name}
                <select name={name}>
                  {values
                    .toSorted((a, b) => Number(b === current(name)) - Number(a === current(name)))
                    .map((value) => (
                      <option key={value}>{value}</option>
                    ))}
                </select>
              </label>
            ))}
            <label>
              Seed <input name="seed" maxLength={200} placeholder="a fresh one" />
            </label>
          </div>
        </details>
        <p class="problem" role="alert">
          {problem}
        </p>
        {session.phase !== "over" && session.turns.length + session.rounds.length > 1 && (
          <p>This ends the game in progress. To keep it, download it under Review first.</p>
        )}
        <div class="form-foot">
          <button type="submit" class="main">
            Start
          </button>
          <label>
            Or open a saved game{" "}
            <input type="file" onChange={({ currentTarget: { files } }) => begin(() => open(files?.[0]))} />
          </label>
        </div>
      </form>
    </Dialog>
  );
}
