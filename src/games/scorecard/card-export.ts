import { type CardDefinition, isExpression } from "./definition.js";

export const CARD_FORMAT = "dice-caddie-scorecard";
export const CARD_VERSION = 2;

/** Why a card needs version 2 of the file, if it does. */
export function needOfVersion2({ dice, holes }: Pick<CardDefinition, "dice" | "holes">): string | undefined {
  const written = holes.find(({ pays }) =>
    pays.some(({ pattern, points }) => typeof pattern === "string" || isExpression(points)),
  );
  return dice < 5 ? `${dice} dice` : written && `the expression in ${written.id}`;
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
    version: needOfVersion2({ ...head, holes }) ? 2 : 1,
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
