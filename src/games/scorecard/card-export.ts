import { type CardDefinition, isExpression, usesThrows } from "./definition.js";

export const CARD_FORMAT = "dice-caddie-scorecard";
export const CARD_VERSION = 3;

/** The lowest version of the file that can hold a card, and what in it needs that. */
export function versionFor(card: Pick<CardDefinition, "dice" | "holes" | "upperBonus">): [number, need?: string] {
  const { dice, holes, upperBonus } = card;
  const timed = holes.find(usesThrows);
  if (timed) return [3, `the throws in ${timed.id}`];
  if (upperBonus && "steps" in upperBonus) return [3, "steps"];
  const written = holes.find(({ pays }) =>
    pays.some(({ pattern, points }) => typeof pattern === "string" || isExpression(points)),
  );
  return dice < 5 ? [2, `${dice} dice`] : written ? [2, `the expression in ${written.id}`] : [1];
}

/** A card as the object that its scorecard file holds. */
export function cardData({ holes, upperBonus, joker, ...head }: CardDefinition): Record<string, unknown> {
  const short = holes.map(({ id, name, pays, jokerPoints }) => ({
    id,
    name,
    ...(pays.length === 1 ? pays[0] : { pays }),
    jokerPoints,
  }));
  return {
    format: CARD_FORMAT,
    version: versionFor({ ...head, holes, upperBonus })[0],
    ...head,
    holes: short,
    upperBonus,
    joker,
  };
}

/** A card as a scorecard file, a hole to a line. */
export function formatCard(card: CardDefinition): string {
  const inline = (value: unknown): string =>
    JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");
  const fields = Object.entries(cardData(card)).filter(([, value]) => value !== undefined);
  const lines = fields.map(([key, value]) =>
    Array.isArray(value) ? `"${key}": [\n    ${value.map(inline).join(",\n    ")}\n  ]` : `"${key}": ${inline(value)}`,
  );
  return `{\n  ${lines.join(",\n  ")}\n}\n`;
}
