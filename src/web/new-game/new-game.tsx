import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { InputError, messageOf } from "../../base/errors.js";
import { range } from "../../base/lists.js";
import type { Session } from "../../coach/session.js";
import { MAX_NAME } from "../../coach/session-setup.js";
import { BUILT_IN_NAMES } from "../../contract/built-in-names.js";
import {
  GAME_IDS,
  type Game,
  gameOf,
  getGame,
  houseRulesOf,
  objectiveOf,
  ruleValue,
  specOf,
  usualSeats,
} from "../../games/game.js";
import { TARGET, valuesOffered, valueWords } from "../../games/house-rules.js";
import { readCard } from "../../games/scorecard/card-file.js";
import { decodeText, parseJson } from "../../text/json.js";
import { Button, Dialog, Download, FileField, Problem, Select, TextField, Tick, takeFocus } from "../parts/controls.js";
import { TargetField } from "../parts/target-field.js";
import type { Notice, PageProps } from "../state/controller.js";
import { bytesOf, openGame } from "../state/storage.js";
import { type Entered, NOBODY, PERSON, ruledGame, seatField, seatingOf, sessionFrom } from "./game-form.js";

const BOTS = BUILT_IN_NAMES.toReversed();

/** A saved game that has been read, and what is wrong with it, if anything. */
type Opened = { session: Session; notice?: Notice };

interface FormProps {
  game: Game;
  entered: Entered;
  enter(name: string, value: string): void;
}

/** The properties that tie a text field to its entry. */
function typedIn(
  { entered, enter }: FormProps,
  name: string,
): { name: string; value: string; onType(text: string): void } {
  return { name, value: entered[name] ?? "", onType: (text) => enter(name, text) };
}

function Seats(form: FormProps): JSX.Element {
  const { game, entered, enter } = form;
  const seating = seatingOf(game, entered);
  const alone = game.seats.least === 1 ? [[NOBODY, "nobody: play alone"] as const] : [];
  return (
    <>
      <TextField label="Your name" placeholder="You" maxLength={MAX_NAME} {...typedIn(form, "name")} />
      {game.seats.most > 2 && seating.length > 1 && (
        <Select
          label="Seats"
          name="seats"
          value={seating.length}
          options={range(game.seats.most + 1).slice(2)}
          onPick={(seats) => enter("seats", seats)}
        />
      )}
      {range(Math.max(usualSeats(game), seating.length))
        .slice(1)
        .flatMap((seat) => {
          const [who, friend] = [seatField("opponent", seat), seatField("friend", seat)];
          return [
            <Select
              key={who}
              label={seating.length > 2 ? `Opponent ${seat}` : "Opponent"}
              name={who}
              value={seating[seat] ?? NOBODY}
              options={[...BOTS, [PERSON, "a friend, here"], ...(seat === 1 ? alone : [])]}
              onPick={(value) => enter(who, value)}
            />,
            seating[seat] === PERSON && (
              <TextField
                key={friend}
                label="That friend's name"
                placeholder={`Player ${seat + 1}`}
                maxLength={MAX_NAME}
                {...typedIn(form, friend)}
              />
            ),
          ];
        })}
      {objectiveOf(game).forChips && (
        <TextField label="Rounds" placeholder="10" maxLength={5} {...typedIn(form, "rounds")} />
      )}
    </>
  );
}

function HouseRules({ game, entered, enter, problem }: FormProps & { problem?: string }): JSX.Element {
  return (
    <div class="fields rules">
      {houseRulesOf(game).map((rule) =>
        rule === TARGET ? (
          <TargetField
            key={rule.name}
            value={entered[`${game.id} target`] ?? ""}
            problem={problem}
            onType={(text) => enter(`${game.id} target`, text)}
          />
        ) : (
          <Select
            key={rule.name}
            short={rule.label.length < 20 && rule.values.every((value) => valueWords(rule, value).length < 18)}
            label={rule.label}
            name={rule.name}
            value={ruleValue(game, rule)}
            options={valuesOffered(rule).map((value) => [value, valueWords(rule, value)] as const)}
            onPick={(value) => enter(`${game.id} ${rule.name}`, value)}
          />
        ),
      )}
    </div>
  );
}

export function NewGame({ controller }: PageProps): JSX.Element {
  const { session, view, closePanel } = controller;
  const { source } = specOf(session.game);
  const [entered, setEntered] = useState<Entered>({ ...view.entered, seed: "" });
  const [offered, setOffered] = useState(gameOf({ source, rules: {} }));
  const [weights, setWeights] = useState<{ name: string; bytes: Uint8Array }>();
  const [problem, setProblem] = useState("");
  const [pending, setPending] = useState<{ question: string; saved?: Opened }>();
  const { game, problem: badRule } = ruledGame(offered, entered);
  const takesWeights = objectiveOf(game).byHole;
  const enter = (name: string, value: string): void => {
    setEntered({ ...entered, [name]: value });
    if (pending?.saved) setPending(undefined);
  };
  const offer = (other: Game): void => {
    setOffered(other);
    if (pending?.saved) setPending(undefined);
  };
  const form = { game, entered, enter };
  const attempt = (work: () => Promise<unknown>, file?: File): void => {
    setProblem("");
    setPending(undefined);
    work().catch((error) => setProblem(`${file ? `${file.name}: ` : ""}${messageOf(error)}`));
  };
  /** Starts a saved game, or else the form as it stands. */
  const replace = async (saved?: Opened): Promise<void> => {
    const bytes = takesWeights && !saved ? weights?.bytes : undefined;
    await controller.start(saved?.session ?? sessionFrom(game, entered), bytes, saved?.notice);
    controller.setView({ entered });
    closePanel();
  };
  const begin = async (saved?: Opened): Promise<void> => {
    // A mistake in the form is told before the question is put.
    if (!saved && badRule) throw new InputError(badRule);
    if (!saved) sessionFrom(game, entered);
    const loss = controller.makeWay();
    if (loss) setPending({ question: [saved?.notice?.text, loss].filter(Boolean).join(" "), saved });
    else await replace(saved);
  };
  const openRecord = async (file: File): Promise<void> => {
    const record = decodeText(await bytesOf(file));
    const { games, isSession, cutAt } = await controller.engine.ask((engine) => engine.open(record));
    const cut = cutAt
      ? { text: `${file.name} breaks off at line ${cutAt}, so only what comes before that is used.` }
      : undefined;
    const { session: saved, damage } = isSession ? openGame(record) : {};
    if (saved) return begin({ session: saved, notice: cut });
    const notice = damage ? { text: `${file.name} can be reviewed, but not played on: ${damage}` } : cut;
    controller.update({ notice, opened: games, panel: "review" });
  };
  const openCard = async (file: File): Promise<void> => {
    offer(gameOf({ source: readCard(parseJson(decodeText(await bytesOf(file)))), rules: {} }));
  };
  const builtIn = typeof specOf(offered).source === "string";
  const games = [
    ...GAME_IDS.map((id) => [id, getGame(id).name] as const),
    ...(builtIn ? [] : [["", offered.name] as const]),
  ];
  return (
    <Dialog title="New game" onClose={closePanel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(begin);
        }}
      >
        <div class="fields">
          <Select
            label="Game"
            name="game"
            value={builtIn ? offered.id : ""}
            options={games}
            onPick={(id) => id && offer(getGame(id))}
          />
          <Seats {...form} />
        </div>
        {game.seats.most > 1 && (
          <Tick
            name="second"
            checked={Boolean(entered.second)}
            onChange={() => form.enter("second", entered.second ? "" : "yes")}
          >
            Let the opponent start
          </Tick>
        )}
        <h3>House rules</h3>
        <HouseRules {...form} problem={badRule} />
        <details>
          <summary>Files and seed</summary>
          <div class="fields rules">
            <FileField
              label="Open a saved game or a tournament's record"
              onFile={(file) => attempt(() => openRecord(file), file)}
            />
            <FileField label="Play a scorecard file" onFile={(file) => attempt(() => openCard(file), file)} />
            {takesWeights && (
              <FileField
                label={`Weights for the champion${weights ? `: ${weights.name}` : ""}`}
                onFile={(file) => attempt(async () => setWeights({ name: file.name, bytes: await bytesOf(file) }))}
              />
            )}
            <TextField label="Seed" placeholder="a fresh one" maxLength={200} {...typedIn(form, "seed")} />
          </div>
        </details>
        <div class="form-foot stays">
          <Problem text={problem || pending?.question} />
          {pending ? (
            <>
              <Download name="game.jsonl" text={session.record()}>
                Download it
              </Download>
              <Button key="keep" ref={takeFocus} onClick={closePanel}>
                Keep playing
              </Button>
              <Button class="main" onClick={() => attempt(() => replace(pending.saved))}>
                End it
              </Button>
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
