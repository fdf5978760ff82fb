import type { JSX } from "preact";
import { range } from "../../base/lists.js";
import { MAX_NAME } from "../../coach/session-setup.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { levelOf, strategyAt, TOP_LEVEL } from "../../contract/levels.js";
import { objectiveOf, usualSeats } from "../../games/game.js";
import { Checkbox, Select, TextField } from "../parts/controls.js";
import { withTotalsWinner } from "../parts/game-choice.js";
import { type FormTable, type FormValues, NOBODY, PERSON, seatField } from "./game-form.js";

const LEVELS = range(TOP_LEVEL).map(
  (below) => [strategyAt(below + 1), `Level ${below + 1}${below + 1 === TOP_LEVEL ? ", the champion" : ""}`] as const,
);
const OTHER_BOTS = BUILT_IN_NAMES.filter((name) => !levelOf(name)).reverse();

export interface FormProps extends FormTable {
  entered: FormValues;
  enter(fields: FormValues): void;
}

/** The properties that tie a text field to its entry. */
export function bindTextField(
  { entered, enter }: FormProps,
  name: string,
): { name: string; value: string; onType(text: string): void } {
  return { name, value: entered[name] ?? "", onType: (text) => enter({ [name]: text }) };
}

function bindCheckbox(
  { entered, enter }: FormProps,
  name: string,
): { name: string; checked: boolean; onChange(): void } {
  return { name, checked: Boolean(entered[name]), onChange: () => enter({ [name]: entered[name] ? "" : "yes" }) };
}

/** Who plays, and in which order. */
export function Seats(form: FormProps): JSX.Element {
  const { game, seating, mayPlayAlone, entered, enter } = form;
  const alone = mayPlayAlone ? [[NOBODY, "nobody: play alone"] as const] : [];
  return (
    <>
      <div class="fields">
        <TextField
          label="Your name"
          placeholder={seating.lastIndexOf(PERSON) > 0 ? "Player 1" : "You"}
          maxLength={MAX_NAME}
          {...bindTextField(form, "name")}
        />
        {seating.length > 1 && (
          <Select
            label="Players"
            name="seats"
            value={seating.length}
            options={range(withTotalsWinner(game).seats.most + 1).slice(2)}
            onPick={(count) => enter({ [`${game.id} seats`]: count })}
          />
        )}
      </div>
      {range(Math.max(usualSeats(game), seating.length))
        .slice(1)
        .map((place) => {
          const [who, friend] = [seatField("opponent", place), seatField("friend", place)];
          return (
            <div key={who} class="fields">
              <Select
                label={seating.length > 2 ? `Opponent ${place}` : "Opponent"}
                name={who}
                value={seating[place] ?? NOBODY}
                options={[[PERSON, "a friend, here"], ...LEVELS, ...OTHER_BOTS, ...(place === 1 ? alone : [])]}
                onPick={(value) => enter({ [who]: value })}
              />
              {seating[place] === PERSON && (
                <TextField
                  label="Their name"
                  placeholder={`Player ${place + 1}`}
                  maxLength={MAX_NAME}
                  {...bindTextField(form, friend)}
                />
              )}
            </div>
          );
        })}
      {objectiveOf(game).forChips && (
        <div class="fields">
          <TextField
            label="Rounds"
            placeholder="10"
            inputMode="numeric"
            maxLength={5}
            {...bindTextField(form, "rounds")}
          />
        </div>
      )}
      {seating.length > 1 && <Checkbox {...bindCheckbox(form, "second")}>Let the opponent start</Checkbox>}
      {entered.dice && seating.some((who) => who !== PERSON) && (
        <Checkbox {...bindCheckbox(form, "throwForBots")}>Throw real dice for the computer too</Checkbox>
      )}
    </>
  );
}
