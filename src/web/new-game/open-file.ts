// What becomes of a file that is opened under New game.

import type { Session } from "../../coach/session.js";
import type { Game } from "../../games/game.js";
import type { RuleInput } from "../../games/house-rules.js";
import { positionFields, stateAt } from "../../games/position-data.js";
import { parseJson } from "../../text/json.js";
import type { Controller } from "../state/controller.js";
import type { Notice } from "../state/current-game-store.js";
import { cardIn, gameOfCard, keptCards, type OpenedFile, openFile } from "../state/files.js";
import { importGames } from "../state/past-games.js";
import { positionLink } from "../state/position-link.js";
import { openGame } from "../state/storage.js";

/** A saved game that has been read, and what is wrong with it, if anything. */
export type SavedGame = { session: Session; notice?: Notice };
/** What the form is left to do. A position and a record need nothing of it, since they open in dialogs of their own. */
type FileResult = { card?: Game; weights?: OpenedFile; saved?: SavedGame; news?: string };

async function openGames(controller: Controller, { name, text }: OpenedFile): Promise<FileResult> {
  const { games, sessions, cutAt } = await controller.host.engine.ask((engine) => engine.open(text));
  const { session, damage, finished } = sessions === 1 ? openGame(text) : {};
  if (sessions > 1 || (finished && session?.phase === "over")) return { news: importGames(text) };
  const cut = cutAt
    ? { text: `${name} breaks off at line ${cutAt}, so only what comes before that is used.` }
    : undefined;
  if (session) return { saved: { session, notice: cut } };
  controller.opened = { games, note: damage ? `${name} can be reviewed, but not played on: ${damage}` : cut?.text };
  controller.address.open("record", "", 0);
  return {};
}

export async function openAnyFile(controller: Controller, file: File): Promise<FileResult> {
  const opened = await openFile(file);
  if (opened.kind === "card") return { card: cardIn(opened) };
  if (opened.kind === "weights") return { weights: opened };
  if (opened.kind === "games") return openGames(controller, opened);
  const position = parseJson(opened.text) as object;
  const { game, rules } = positionFields(position);
  const card = keptCards().find(({ id }) => id === game);
  const state = stateAt(position, card && gameOfCard(card, rules as RuleInput));
  controller.address.open("position", positionLink({ state }), 0);
  return {};
}
