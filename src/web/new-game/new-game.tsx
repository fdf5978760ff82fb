import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import { MAX_NAME, type Session } from "../../coach/session.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import { GAME_IDS, type Game, gameOf, getGame, houseRulesOf, specOf } from "../../games/game.js";
import { decodeText, parseJson } from "../../text/json.js";
import { Dialog, Field, FileField, Select, takeFocus } from "../parts/controls.js";
import { ruleLabel, valueWords } from "../parts/words.js";
import type { Controller, Notice } from "../state/controller.js";
import { bytesOf, download, openGame } from "../state/storage.js";
import { type Entered, NOBODY, PERSON, ruledGame, seatField, seatingOf, sessionFrom } from "./game-form.js";

const BOTS = BUILT_IN_NAMES.toReversed();

interface FormProps {
  game: Game;
  entered: Entered;
  enter(name: string, value: string): void;
}

function TextField({
  label,
  name,
  hint,
  most,
  form,
}: {
  label: string;
  name: string;
  hint: string;
  most: number;
  form: FormProps;
}): JSX.Element {
  return (
    <Field label={label}>
      <input
        name={name}
        maxLength={most}
        placeholder={hint}
        value={form.entered[name] ?? ""}
        onInput={(event) => form.enter(name, event.currentTarget.value)}
      />
    </Field>
  );
}

function Seats(form: FormProps): JSX.Element {
  const { game, entered, enter } = form;
  const seating = seatingOf(game, entered);
  const alone = game.seats.least === 1 ? [[NOBODY, "nobody: play alone"] as const] : [];
  return (
    <>
      <TextField label="Your name" name="name" hint="You" most={MAX_NAME} form={form} />
      {game.seats.most > 2 && seating.length > 1 && (
        <Field label="Seats">
          <Select
            name="seats"
            value={String(seating.length)}
            options={range(game.seats.most + 1).slice(2)}
            onPick={(seats) => enter("seats", seats)}
          />
        </Field>
      )}
      {range(Math.max(2, seating.length))
        .slice(1)
        .flatMap((seat) => {
          const [who, friend] = [seatField("opponent", seat), seatField("friend", seat)];
          return [
            <Field key={who} label={seating.length > 2 ? `Opponent ${seat}` : "Opponent"}>
              <Select
                name={who}
                value={seating[seat] ?? NOBODY}
                options={[...BOTS, [PERSON, "a friend, here"], ...(seat === 1 ? alone : [])]}
                onPick={(value) => enter(who, value)}
              />
            </Field>,
            seating[seat] === PERSON && (
              <TextField
                key={friend}
                label="That friend's name"
                name={friend}
                hint={`Player ${seat + 1}`}
                most={MAX_NAME}
                form={form}
              />
            ),
          ];
        })}
      {game.wonOn === "pot" && <TextField label="Rounds" name="rounds" hint="10" most={5} form={form} />}
    </>
  );
}

function HouseRules({ game, enter }: FormProps): JSX.Element {
  return (
    <div class="fields rules">
      {houseRulesOf(game).map((rule) => (
        <Field key={rule.name} label={ruleLabel(rule)}>
          <Select
            name={rule.name}
            value={String(game.rules[rule.name] ?? rule.values[0])}
            options={(rule.name === "rolls" ? rule.values.toSorted() : rule.values).map(
              (value) => [value, valueWords(rule, value)] as const,
            )}
            onPick={(value) => enter(`${game.id} ${rule.name}`, value)}
          />
        </Field>
      ))}
    </div>
  );
}

/** `onRecord` is given the titles of a record that can be replayed but not played on. */
export function NewGame({
  controller,
  onClose,
  onRecord,
}: {
  controller: Controller;
  onClose(): void;
  onRecord(titles: string[]): void;
}): JSX.Element {
  const { session, view } = controller;
  const { source } = specOf(session.game);
  const [entered, setEntered] = useState<Entered>({ ...view.entered, seed: "" });
  const [offered, setOffered] = useState(gameOf({ source, rules: {} }));
  const [weights, setWeights] = useState<{ name: string; bytes: Uint8Array }>();
  const [problem, setProblem] = useState("");
  const [pending, setPending] = useState<{ replace(): Promise<void> }>();
  const game = ruledGame(offered, entered);
  const form = { game, entered, enter: (name: string, value: string) => setEntered({ ...entered, [name]: value }) };
  const attempt = (work: () => Promise<unknown>, file?: File): void => {
    setProblem("");
    setPending(undefined);
    work().catch((error) => setProblem(`${file ? `${file.name}: ` : ""}${messageOf(error)}`));
  };
  const begin = async (next: Session, bytes?: Uint8Array, notice?: Notice): Promise<void> => {
    const replace = async (): Promise<void> => {
      await controller.start(next, bytes, notice);
      controller.setView({ entered });
      onClose();
    };
    if (controller.inProgress) setPending({ replace });
    else await replace();
  };
  const openRecord = async (file: File): Promise<void> => {
    const record = decodeText(await bytesOf(file));
    const { titles, isSession, cutAt } = await controller.engine.ask((engine) => engine.open(record));
    const notice = cutAt
      ? { text: `${file.name} breaks off at line ${cutAt}, so only what comes before that is used.` }
      : undefined;
    const saved = isSession ? await openGame(record).catch(() => undefined) : undefined;
    if (saved) return begin(saved.session, undefined, notice);
    controller.update({ notice });
    onRecord(titles);
  };
  const openCard = async (file: File): Promise<void> => {
    const { readCard } = await import("../../games/scorecard/card-file.js");
    setOffered(gameOf({ source: readCard(parseJson(decodeText(await bytesOf(file)))), rules: {} }));
  };
  const builtIn = typeof specOf(offered).source === "string";
  const games = [
    ...GAME_IDS.map((id) => [id, getGame(id).name] as const),
    ...(builtIn ? [] : [["", offered.name] as const]),
  ];
  return (
    <Dialog title="New game" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(async () => begin(sessionFrom(game, entered), game.wonOn === "holes" ? weights?.bytes : undefined));
        }}
      >
        <div class="fields">
          <Field label="Game">
            <Select
              name="game"
              value={builtIn ? offered.id : ""}
              options={games}
              onPick={(id) => id && setOffered(getGame(id))}
            />
          </Field>
          <Seats {...form} />
        </div>
        <label class="tick">
          <input
            name="second"
            type="checkbox"
            checked={Boolean(entered.second)}
            onChange={() => form.enter("second", entered.second ? "" : "yes")}
          />{" "}
          Let the opponent start
        </label>
        <h3>House rules</h3>
        <HouseRules {...form} />
        <details>
          <summary>Files and seed</summary>
          <div class="fields rules">
            <FileField
              label="Open a saved game or a tournament's record"
              onFile={(file) => attempt(() => openRecord(file), file)}
            />
            <FileField label="Play a scorecard file" onFile={(file) => attempt(() => openCard(file), file)} />
            {game.wonOn === "holes" && (
              <FileField
                label={`Weights for the champion${weights ? `: ${weights.name}` : ""}`}
                onFile={(file) => attempt(async () => setWeights({ name: file.name, bytes: await bytesOf(file) }))}
              />
            )}
            <TextField label="Seed" name="seed" hint="a fresh one" most={200} form={form} />
          </div>
        </details>
        <div class="form-foot stays">
          <p class="problem" role="alert">
            {problem || (pending && "A game is in progress, and this would end it.")}
          </p>
          {pending ? (
            <>
              <button type="button" key="keep" ref={takeFocus} onClick={onClose}>
                Keep playing
              </button>
              <button type="button" onClick={() => download("game.jsonl", session.record())}>
                Download it
              </button>
              <button type="button" class="main" onClick={() => attempt(pending.replace)}>
                End it
              </button>
            </>
          ) : (
            <button type="submit" class="main">
              Start
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
