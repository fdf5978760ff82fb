import { render } from "preact";
import { messageOf } from "../base/errors.js";
import { readLink } from "./analysis/position-link.js";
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

/** Opens the position in the page's address, if it has one. */
function followLink(): void {
  try {
    const state = readLink(location.hash);
    if (state) controller.update({ analysisTopic: { state } });
  } catch (error) {
    controller.update({ notice: { text: `That link is damaged: ${messageOf(error)}` } });
  }
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** Goes to the hinted hole, or else to the first. While a hint is on its way, Enter must not press anything else. */
async function focusCard(): Promise<void> {
  if (controller.hinting && !controller.assessed) {
    (document.activeElement as HTMLElement | null)?.blur();
    await controller.assessing;
  }
  (document.querySelector<HTMLElement>(".offer.best") ?? document.querySelector<HTMLElement>(".offer"))?.focus();
}

function onKey(event: KeyboardEvent): void {
  // A key that is held down presses a button once.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  if ((event.target as Element).matches("input:not([type=checkbox])")) return;
  const key = event.key.toLowerCase();
  const { entry, session } = controller;
  const face = session.game.faces.indexOf(key.toUpperCase()) + 1 || (/^[1-6]$/.test(key) ? Number(key) : 0);
  if (entry.takesFaces && (face > 0 || key === "backspace")) controller.enterFace(face || undefined);
  else if (/^[1-6]$/.test(key)) controller.toggle(face - 1);
  else if (key === "escape" && session.correction) controller.correct();
  else if (key === "u") controller.undo();
  else if (key === "t") controller.proceed();
  else if (key === "h") controller.update({ hinting: controller.choosing && !controller.hinting });
  else if (key === "c") focusCard();
  else if (key === "s") document.querySelector<HTMLElement>(".stand")?.click();
}

controller.restore();
followLink();
addEventListener("hashchange", followLink);
addEventListener("keydown", onKey);
guardTaps(() => controller.inCooldown);
// The service worker is registered after the engine has loaded: precaching would compete with that, and pending fetches
// delay an update.
controller.assessing.then(() => keepOffline((applyUpdate) => controller.update({ applyUpdate })));
