import { type CardDefinition, isExpression, type Payout, usesThrows } from "./definition.js";

export const CARD_FORMAT = "dice-caddie-scorecard";
export const CARD_VERSION = 3;

/** The lowest version of the file that can hold a card, so that earlier releases can read what is written. */
function versionFor({ dice, holes, upperBonus }: Pick<CardDefinition, "dice" | "holes" | "upperBonus">): number {
  if (holes.some(usesThrows) || (upperBonus && "steps" in upperBonus)) return 3;
  const isWritten = ({ pattern, points }: Payout): boolean => typeof pattern === "string" || isExpression(points);
  return dice < 5 || holes.some(({ pays }) => pays.some(isWritten)) ? 2 : 1;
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
    version: versionFor({ ...head, holes, upperBonus }),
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
