import { createRequire } from "node:module";

const colours: ReturnType<typeof import("picocolors").createColors> = createRequire(import.meta.url)(
  "picocolors",
).createColors(process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb");

/** Stands for the escape character in our own colours, until they are printed. It is half a character, so no text has it. */
const OWN_ESCAPE = "\udfff";

function brush(name: "bold" | "dim" | "green" | "red" | "yellow"): (text: string) => string {
  const [before, after] = colours[name]("|").replaceAll("\x1b", OWN_ESCAPE).split("|");
  return (text) => before + text + after;
}

export const paint = {
  bold: brush("bold"),
  dim: brush("dim"),
  green: brush("green"),
  red: brush("red"),
  yellow: brush("yellow"),
};

/** Painted text, as a terminal takes it. */
export function withColours(text: string): string {
  return text.replace(/\udfff(?=\[\d+m)/gu, "\x1b");
}
