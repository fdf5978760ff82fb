import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { objectiveOf, specOf } from "../../games/game.js";
import { Button, Dialog, Download, ErrorMessage, FileButton, Select, TextField, takeFocus } from "../parts/controls.js";
import { withDefaultRules } from "../parts/game-choice.js";
import { GameSelect, HouseRules } from "../parts/game-fields.js";
import { useStateAbout } from "../parts/use-state-about.js";
import type { ScreenProps } from "../state/controller.js";
import type { OpenedFile } from "../state/files.js";
import { pastGameAt, summaryOf } from "../state/past-games.js";
import { type FormValues, readForm } from "./game-form.js";
import { openAnyFile, type SavedGame } from "./open-file.js";
import { bindTextField, Seats } from "./seats.js";

const DICE = [
  ["", "on the screen"],
  ["real", "real ones"],
] as const;

/** What came of the last press: a complaint, some news, or a question to answer before a game is replaced. */
type FormReply = { problem?: string; news?: string; question?: string; saved?: SavedGame };

/** It opens on the kind of game that is in play, or on that of the past game which its address names. */
export function NewGame({ controller, screen, close }: ScreenProps): JSX.Element {
  const { session, settings, store } = controller;
  const [entered, setEntered] = useState<FormValues>({ ...settings.values.entered, seed: "" });
  const [offered, setOffered] = useState(() => {
    const past = pastGameAt(screen.value);
    return withDefaultRules(((past && summaryOf(past).session) ?? session).game);
  });
  const [weights, setWeights] = useStateAbout<OpenedFile>(specOf(offered));
  const [reply = {}, setReply] = useStateAbout<FormReply>([entered, specOf(offered), session.setup.seed]);
  const table = readForm(offered, entered);
  const { game, seating, problem } = table;
  const form = { ...table, entered, enter: (fields: FormValues) => setEntered({ ...entered, ...fields }) };
  const attempt = (work: Promise<unknown>, file?: { name: string }): void =>
    void work.catch((error) => setReply({ problem: `${file ? `${file.name}: ` : ""}${messageOf(error)}` }));
  const usedWeights = objectiveOf(game).byHole ? weights : undefined;
  /** Starts a saved game, or else the form as it stands. */
  const replace = (saved?: SavedGame): void => {
    const [next, file] = saved ? [saved.session] : [table.start(), usedWeights];
    attempt(controller.start(next, file?.bytes, saved?.notice).then(close), file);
    settings.set({ entered });
  };
  const begin = (saved?: SavedGame): void => {
    const losses = store.lossesOnReplacing(session, saved?.session);
    if (losses.length === 0) replace(saved);
    else setReply({ question: [saved?.notice?.text ?? [], losses].flat().join(" "), saved });
  };
  const open = async (file: File): Promise<void> => {
    const { card, weights: opened, saved, news } = await openAnyFile(controller, file);
    const unused = opened && !objectiveOf(game).byHole;
    setReply(unused ? { problem: `${file.name}: weights are for a game that is won on holes.` } : { news });
    if (opened && !unused) setWeights(opened);
    if (card) setOffered(card);
    if (saved) begin(saved);
  };
  return (
    <Dialog title="New game" onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!problem) begin();
        }}
      >
        <div class="fields">
          <GameSelect game={offered} onPick={setOffered} />
          <Select
            label="Dice"
            name="dice"
            value={entered.dice ?? ""}
            options={DICE}
            onPick={(dice) => form.enter({ dice })}
          />
        </div>
        <Seats {...form} />
        <HouseRules
          game={game}
          players={seating.length}
          target={entered[`${game.id} target`] ?? ""}
          onRule={(name, value) => form.enter({ [`${game.id} ${name}`]: value })}
        />
        <details>
          <summary>Files and seed</summary>
          <div class="row">
            <FileButton onFile={(file) => attempt(open(file), file)}>Open a file</FileButton>
            {usedWeights && <Button onClick={() => setWeights(undefined)}>Leave out {usedWeights.name}</Button>}
          </div>
          <p class="faint">A saved game, a record, exported games, a scorecard, a position or weights.</p>
          <div class="fields">
            <TextField label="Seed" placeholder="a fresh one" maxLength={200} {...bindTextField(form, "seed")} />
          </div>
        </details>
        <div class="form-foot stays">
          <p role="status">{reply.news}</p>
          <ErrorMessage text={reply.problem ?? reply.question ?? problem} />
          {reply.question ? (
            <>
              <Download name="game.jsonl" text={() => session.record()}>
                Download the game in play
              </Download>
              <Button key="keep" ref={takeFocus} onClick={close}>
                Keep playing
              </Button>
              <Button class="main" onClick={() => replace(reply.saved)}>
                {reply.saved ? "Open it" : "End it"}
              </Button>
            </>
          ) : (
            <button type="submit" class="main" aria-disabled={problem !== undefined}>
              Start
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
