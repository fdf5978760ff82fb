// Tips as they are stored: each fact and move by its words.

import { distance } from "fastest-levenshtein";
import { InputError, quote, textOf } from "../base/errors.js";
import type { Game } from "../games/game.js";
import { isObject } from "../text/json.js";
import { fields, list, optional, type Reader, required, whole, word } from "../text/json-fields.js";
import { findName, normalizeName } from "../text/names.js";
import { readNumber } from "../text/numbers.js";
import type { Fact, Feature } from "./facts.js";
import type { TipMove, Vocabulary } from "./moves.js";
import { briefWords, clauseOfFact, spell, type Tip } from "./tip.js";
import { vocabularyOf } from "./vocabulary.js";
import { usualPars } from "./yardsticks.js";

const FORMAT = "dice-caddie-tips";
const VERSION = 1;
const MAX_TIPS = 1000;
const MAX_FACTS = 20;
const MAX_PAR = 1e6;

export type TipData = { when?: string[]; unless?: string[]; move: string };
/** The contents of a tips file. */
export type TipsFile = {
  format?: string;
  version: number;
  game: string;
  par?: Record<string, number>;
  tips: TipData[];
};

export function tipsFileOf(game: Game, tips: readonly Tip[], par: readonly number[] = []): TipsFile {
  const said = (facts: Fact[]): string[] => facts.map((fact) => spell(clauseOfFact(fact), game));
  const data = tips.map(({ when, move, unless }) => ({
    when: said(when),
    move: spell(move.words, game),
    unless: said(unless),
  }));
  const table = par.length > 0 && { par: Object.fromEntries(game.holeIds.map((id, hole) => [id, par[hole]])) };
  return { format: FORMAT, version: VERSION, game: game.id, ...table, tips: data };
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

function factsFor(features: Feature[], text: string): [string, Fact][] {
  const numbers = (text.match(/\b\d{1,5}\b/g) ?? []).slice(0, 2).map(Number).filter(Boolean);
  return features.flatMap((feature) => {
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

function tipIn(game: Game, { features, moves }: Vocabulary): Reader<Tip> {
  const facts = optional(
    list(
      phrase("fact", game, (text) => factsFor(features, text)),
      MAX_FACTS,
      0,
    ),
  );
  const move = phrase("move", game, () =>
    moves.flatMap((one) => [one.words, briefWords(one)].map((words): [string, TipMove] => [words, one])),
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

/** A hole that the file gives no par has its usual one. */
function parsIn(game: Game): Reader<number[]> {
  const usual = game.hasCard ? usualPars(game) : [];
  const table = optional(
    fields(Object.fromEntries(game.holeIds.map((id) => [id, optional(whole(-MAX_PAR, MAX_PAR))]))),
  );
  return (value, path) => {
    const given = table(value, path);
    return usual.map((par, hole) => given?.[game.holeIds[hole]] ?? par);
  };
}

export const readTips = (data: unknown, game: Game): Tip[] => readTipsAndPar(data, game).tips;

/** Checks the contents of a tips file. A complaint names the place and the fix. The tips go by the `par` that is returned. */
export function readTipsAndPar(data: unknown, game: Game): { tips: Tip[]; par: number[] } {
  if (isObject(data) && readNumber(data.version) > VERSION)
    throw new InputError(
      `version: this release reads up to ${VERSION}, not ${quote(data.version)}. Upgrade dice-caddie.`,
    );
  const ownGame = required((id) => {
    if (normalizeName(textOf(id)) === normalizeName(game.id)) return;
    throw new InputError(`these tips are for ${quote(id)}, and ${game.id} is being played. Use tips for that game.`);
  });
  const format = optional(word(FORMAT));
  // The tips are read last, since their words depend on the pars.
  const unread: Reader<unknown> = (value) => value;
  const { par, tips } = fields({ format, version: whole(1, VERSION), game: ownGame, par: parsIn(game), tips: unread })(
    data,
    "",
  );
  return { par, tips: list(tipIn(game, vocabularyOf(game, undefined, par)), MAX_TIPS, 0)(tips, "tips") };
}
