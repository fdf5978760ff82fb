import type { JSX, RenderableProps } from "preact";
import { useEffect } from "preact/hooks";
import type { PageProps } from "../state/controller.js";
import { exported, pastGames } from "../state/past-games.js";
import { Button, Download } from "./controls.js";

export function ExportButton(): JSX.Element {
  return (
    <Download name="dice-caddie-games.jsonl" text={() => exported(pastGames())}>
      Export all
    </Download>
  );
}

/** Asks the browser to keep the past games for good. If it will not promise that, it says what the person can do. */
export function KeepSafe({ controller: { durability }, children }: RenderableProps<PageProps>): JSX.Element | null {
  const { isLasting, install } = durability;
  useEffect(() => void (isLasting === undefined && durability.askToLast()), [isLasting]);
  if (isLasting !== false) return null;
  return (
    <div class="keep-safe">
      <p>
        This browser may delete past games, as Safari does after a week with no visit. Export them, or{" "}
        {install ? "install the page." : "add the page to your home screen and import them there."}
      </p>
      {install && <Button onClick={install}>Install</Button>}
      {children}
    </div>
  );
}
