/** Okabe and Ito's colours, which people with any colour vision can tell apart, and three more. */
export const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#555",
  "#882255",
  "#999933",
  "#332288",
];

export function colourOf(strategies: readonly string[], strategy: string): string {
  const place = strategies.indexOf(strategy);
  // Past the palette, hues go round by the golden angle, so none comes twice.
  return COLOURS[place] ?? `hsl(${((place * 137.508) % 360).toFixed(1)},70%,${[30, 45, 60][place % 3]}%)`;
}
