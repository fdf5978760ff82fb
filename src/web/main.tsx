import { render } from "preact";
import { App } from "./app.js";
import { keepOffline } from "./offline/register.js";
import { focusMainButton } from "./parts/controls.js";
import { guardTaps } from "./play/double-tap-guard.js";
import { Controller } from "./state/controller.js";

const root = document.getElementById("app") as HTMLElement;
const controller: Controller = new Controller(() => {
  const focused = document.activeElement;
  render(<App controller={controller} />, root);
  if (focused?.isConnected === false && document.activeElement === document.body) focusMainButton();
});

/**
 * Goes to the hinted hole, or with no hint to the first. While a hint is on its way, or says to keep dice, it goes only as
 * far as the card, so that Enter writes nothing.
 */
async function focusCard(): Promise<void> {
  const { now } = controller;
  document.querySelector<HTMLElement>(".paper .cards")?.focus();
  if (now.hinting && !now.assessment) await now.assessing;
  document.querySelector<HTMLElement>(now.hinting ? ".offer.best" : ".offer")?.focus();
}

function onKey(event: KeyboardEvent): void {
  // A key that is held down presses a button once.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  if ((event.target as Element).matches("input:not([type=checkbox])")) return;
  const key = event.key.toLowerCase();
  const { now, session } = controller;
  const face = session.game.faces.indexOf(key.toUpperCase()) + 1 || (/^[1-6]$/.test(key) ? Number(key) : 0);
  if (now.entry.takesFaces && (face > 0 || key === "backspace")) controller.enterFace(face || undefined);
  else if (/^[1-6]$/.test(key)) controller.toggle(face - 1);
  else if (key === "escape" && session.correction) controller.correct();
  else if (key === "u") controller.undo();
  else if (key === "r") controller.redo();
  else if (key === "t") controller.proceed();
  else if (key === "h") controller.show({ hinting: controller.choosing && !now.hinting });
  else if (key === "c") focusCard();
  else if (key === "s") document.querySelector<HTMLElement>(".stand")?.click();
}

controller.restore(false);
addEventListener("keydown", onKey);
guardTaps(() => controller.inCooldown);
// The service worker is registered after the engine has loaded: precaching would compete with that, and pending fetches
// delay an update.
Promise.resolve(controller.now.assessing).then(() => keepOffline(controller.durability));
