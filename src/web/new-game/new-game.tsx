import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { InputError, messageOf } from "../../base/errors.js";
import type { Session } from "../../coach/session.js";
import { type Game, gameOf, objectiveOf, specOf } from "../../games/game.js";
import { Button, Dialog, Download, ErrorMessage, FileButton, Select, TextField, takeFocus } from "../parts/controls.js";
import { GameSelect, HouseRules, readGameFile } from "../parts/game-fields.js";
import type { Notice, PageProps } from "../state/controller.js";
import { bytesOf, openGame, textIn } from "../state/storage.js";
import { applyHouseRules, type FormValues, sessionFrom } from "./game-form.js";
import { bindTextField, Seats } from "./seats.js";

const DICE = [
  ["", "on the screen"],
  ["real", "real ones"],
] as const;

/** A saved game that has been read, and what is wrong with it, if anything. */
type Opened = { session: Session; notice?: Notice };

export function NewGame({ controller }: PageProps): JSX.Element {
  const { session, view, closePanel } = controller;
  const { source } = specOf(controller.newGameDefault ?? session.game);
  const [entered, setEntered] = useState<FormValues>({ ...view.entered, seed: "" });
  const [offered, setOffered] = useState(gameOf({ source, rules: {} }));
  const [weights, setWeights] = useState<{ name: string; bytes: Uint8Array }>();
  const [problem, setProblem] = useState("");
  const [pending, setPending] = useState<{ question: string; saved?: Opened }>();
  const { game, problem: badRule } = applyHouseRules(offered, entered);
  const takesWeights = objectiveOf(game).byHole;
  const enter = (fields: FormValues): void => {
    setEntered({ ...entered, ...fields });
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
    const loss = controller.confirmationBeforeReplace();
    if (loss) setPending({ question: [saved?.notice?.text, loss].filter(Boolean).join(" "), saved });
    else await replace(saved);
  };
  const openRecord = async (file: File): Promise<void> => {
    const record = await textIn(file);
    const { games, isSession, cutAt } = await controller.engine.ask((engine) => engine.open(record));
    const cut = cutAt
      ? { text: `${file.name} breaks off at line ${cutAt}, so only what comes before that is used.` }
      : undefined;
    const { session: saved, damage } = isSession ? openGame(record) : {};
    if (saved) return begin({ session: saved, notice: cut });
    const notice = damage ? { text: `${file.name} can be reviewed, but not played on: ${damage}` } : cut;
    controller.update({ notice, reviewed: { games, own: false }, panel: undefined });
  };
  return (
    <Dialog title="New game" onClose={closePanel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(begin);
        }}
      >
        <div class="fields">
          <GameSelect game={offered} onPick={offer} />
          <Select
            label="Dice"
            name="dice"
            value={entered.dice ?? ""}
            options={DICE}
            onPick={(dice) => enter({ dice })}
          />
        </div>
        <Seats {...form} />
        <HouseRules
          game={game}
          target={entered[`${game.id} target`] ?? ""}
          problem={badRule}
          onRule={(name, value) => enter({ [`${game.id} ${name}`]: value })}
        />
        <details>
          <summary>Files and seed</summary>
          <div class="row">
            <FileButton onFile={(file) => attempt(() => openRecord(file), file)}>
              Open a saved game or a record
            </FileButton>
            <FileButton onFile={(file) => attempt(() => readGameFile(file).then(offer), file)}>
              Play a scorecard file
            </FileButton>
            {takesWeights && (
              <FileButton
                onFile={(file) => attempt(async () => setWeights({ name: file.name, bytes: await bytesOf(file) }))}
              >
                Weights for the champion{weights && `: ${weights.name}`}
              </FileButton>
            )}
          </div>
          <div class="fields">
            <TextField label="Seed" placeholder="a fresh one" maxLength={200} {...bindTextField(form, "seed")} />
          </div>
        </details>
        <div class="form-foot stays">
          <ErrorMessage text={problem || pending?.question} />
          {pending ? (
            <>
              <Download name="game.jsonl" text={() => session.record()}>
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
