// Tips as they are stored: each fact and move by its words.

import { distance } from "fastest-levenshtein";
import { InputError, quote, textOf } from "../base/errors.js";
import type { Game } from "../games/game.js";
import { isObject } from "../text/json.js";
import { fields, list, optional, type Reader, required, whole, word } from "../text/json-fields.js";
import { findName, normalizeName } from "../text/names.js";
import { readNumber } from "../text/numbers.js";
import { type Fact, featuresOf } from "./facts.js";
import { type TipMove, tipMovesOf } from "./moves.js";
import { briefWords, clauseOfFact, spell, type Tip } from "./tip.js";

const FORMAT = "dice-caddie-tips";
const VERSION = 1;
const MAX_TIPS = 1000;
const MAX_FACTS = 20;

export type TipData = { when?: string[]; unless?: string[]; move: string };
/** The contents of a tips file. */
export type TipsFile = { format?: string; version: number; game: string; tips: TipData[] };

export function tipsFileOf(game: Game, tips: readonly Tip[]): TipsFile {
  const said = (facts: Fact[]): string[] => facts.map((fact) => spell(clauseOfFact(fact), game));
  const data = tips.map(({ when, move, unless }) => ({
    when: said(when),
    move: spell(move.words, game),
    unless: said(unless),
  }));
  return { format: FORMAT, version: VERSION, game: game.id, tips: data };
}

/** Reads one of a game's phrases. There are hundreds, so a complaint gives the nearest however far off it is. */
function phrase<T>(kind: string, game: Game, known: (text: string) => [words: string, meaning: T][]): Reader<T> {
  return required((value) => {
    const text = game.hasCard ? textOf(value) : textOf(value).replace(/\bTs\b/i, "10s");
    // Names are matched without their punctuation.
    if (/\s[-−]\d|\d[.,]\d/.test(text)) throw new InputError(`${quote(value)} needs a whole number above 0.`);
    const meanings = new Map(known(text).map(([words, meaning]) => [spell(words, game), meaning]));
    const names = [...meanings.keys()];
    const found = meanings.get(names[findName(kind, text, [names])]);
    if (found) return found;
    const gap = (name: string): number => distance(normalizeName(text), normalizeName(name));
    const [nearest] = names.sort((a, b) => gap(a) - gap(b));
    const negation = /not\b|n't|\bno\b/i.test(text) ? ' For the opposite of a fact, put it in "unless".' : "";
    throw new InputError(`${game.name} has no ${kind} ${quote(value)}. The nearest is "${nearest}".${negation}`);
  });
}

function factsFor(game: Game, text: string): [string, Fact][] {
  const numbers = (text.match(/\b\d{1,5}\b/g) ?? []).slice(0, 2).map(Number).filter(Boolean);
  return featuresOf(game).flatMap((feature) => {
    const { anyNumber, levels, words } = feature;
    const typed = numbers.flatMap((level): [string, Fact][] =>
      anyNumber ? [[anyNumber.replace("#", String(level)), { feature, level }]] : [],
    );
    return [
      ...typed,
      ...(anyNumber ? [1, ...levels] : levels).map((level): [string, Fact] => [words(level), { feature, level }]),
    ];
  });
}

function tipIn(game: Game): Reader<Tip> {
  const facts = optional(
    list(
      phrase("fact", game, (text) => factsFor(game, text)),
      MAX_FACTS,
      0,
    ),
  );
  const move = phrase("move", game, () =>
    tipMovesOf(game).flatMap((one) => [one.words, briefWords(one)].map((words): [string, TipMove] => [words, one])),
  );
  return (value, path) => {
    const { when = [], unless = [], ...rest } = fields({ when: facts, move, unless: facts })(value, path);
    const stray = [...when, ...unless].find(({ feature }) => feature.step && feature.step !== rest.move.step);
    if (!stray) return { when, unless, ...rest };
    throw new InputError(
      `${path}: "${spell(clauseOfFact(stray), game)}" is a fact for choosing a ${stray.feature.step}, and the move chooses a ${rest.move.step}. Change one of them.`,
    );
  };
}

/** Checks the contents of a tips file. A complaint names the place and the fix. */
export function readTips(data: unknown, game: Game): Tip[] {
  if (isObject(data) && readNumber(data.version) > VERSION)
    throw new InputError(
      `version: this release reads up to ${VERSION}, not ${quote(data.version)}. Upgrade dice-caddie.`,
    );
  const ownGame = required((id) => {
    if (normalizeName(textOf(id)) === normalizeName(game.id)) return;
    throw new InputError(`these tips are for ${quote(id)}, and ${game.id} is being played. Use tips for that game.`);
  });
  const format = optional(word(FORMAT));
  return fields({ format, version: whole(1, VERSION), game: ownGame, tips: list(tipIn(game), MAX_TIPS, 0) })(data, "")
    .tips;
}
