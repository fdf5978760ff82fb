import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { changedRules } from "../games/game.js";
import { Chances } from "./chances.js";
import type { Controller } from "./controller.js";
import { DiceTray } from "./dice-tray.js";
import { NewGame } from "./new-game.js";
import { OddsCalculator } from "./odds-calculator.js";
import { PokerTable } from "./poker-table.js";
import { ReviewPanel } from "./review-panel.js";
import { RulesPanel } from "./rules-panel.js";
import { Scorecards } from "./scorecards.js";
import { download } from "./storage.js";

type Panel = "new" | "odds" | "rules" | "review";
const SWITCHES = [
  ["tutor", "Tutor"],
  ["showChances", "Chances"],
  ["quick", "Quick bots"],
] as const;

function useShortcuts(controller: Controller): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]"))
        return;
      const key = event.key.toLowerCase();
      if (/^[1-6]$/.test(key)) controller.toggle(Number(key) - 1);
      else if (key === "t") controller.proceed();
      else if (key === "h") controller.update({ hinting: controller.choosing });
      else if (key === "c") document.querySelector<HTMLElement>(".offer.best, .offer")?.focus();
      else if (key === "s") document.querySelector<HTMLElement>(".stand")?.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [controller]);
}

function NoticeBar({ controller }: { controller: Controller }): JSX.Element | null {
  const { notice } = controller;
  if (!notice) return null;
  return (
    <div class="notice" role="alert">
      <span>{notice.text}</span>
      {notice.record !== undefined && (
        <button type="button" onClick={() => download("damaged-game.jsonl", notice.record ?? "")}>
          Download it
        </button>
      )}
      <button type="button" onClick={() => controller.update({ notice: undefined })}>
        Dismiss
      </button>
    </div>
  );
}

export function App({ controller }: { controller: Controller }): JSX.Element {
  const { session, view, log } = controller;
  const { board, game } = session;
  const [panel, setPanel] = useState<Panel>();
  const close = (): void => setPanel(undefined);
  useShortcuts(controller);
  return (
    <>
      <header>
        <h1>
          Dice Caddie <span>{[game.name, ...changedRules(game)].join(" · ")}</span>
        </h1>
        <nav aria-label="Game">
          <button type="button" onClick={() => setPanel("new")}>
            New game
          </button>
          <button type="button" onClick={() => setPanel("odds")}>
            Odds
          </button>
          <button type="button" onClick={() => setPanel("rules")}>
            Rules
          </button>
          <button type="button" onClick={() => setPanel("review")}>
            Review
          </button>
        </nav>
      </header>
      <NoticeBar controller={controller} />
      <main>
        <DiceTray controller={controller} onReview={() => setPanel("review")} onNewGame={() => setPanel("new")} />
        <section class="paper" aria-label={board.kind === "poker" ? "The table" : "The cards"}>
          {board.kind === "poker" ? (
            <PokerTable session={session} round={board} />
          ) : (
            <Scorecards controller={controller} board={board} />
          )}
        </section>
        <aside aria-label="The game so far">
          {view.showChances && <Chances controller={controller} />}
          <div class="log glass">
            <div role="log" aria-label="Moves">
              {log.map(({ id, text }) => (
                <p key={id}>{text}</p>
              ))}
            </div>
          </div>
          <div class="switches">
            {SWITCHES.map(([name, label]) => (
              <label key={name}>
                <input
                  type="checkbox"
                  checked={view[name]}
                  onChange={() => controller.setView({ [name]: !view[name] })}
                />{" "}
                {label}
              </label>
            ))}
          </div>
          <p class="keys">
            <kbd>1</kbd>–<kbd>{game.dice}</kbd> keep a die · <kbd>T</kbd> throw · <kbd>H</kbd> hint ·{" "}
            {game.kind === "poker" ? (
              <>
                <kbd>S</kbd> stand
              </>
            ) : (
              <>
                <kbd>C</kbd> the card
              </>
            )}
          </p>
        </aside>
      </main>
      {panel === "new" && <NewGame controller={controller} onClose={close} />}
      {panel === "odds" && <OddsCalculator controller={controller} onClose={close} />}
      {panel === "rules" && <RulesPanel game={game} onClose={close} />}
      {panel === "review" && <ReviewPanel controller={controller} onClose={close} />}
    </>
  );
}
