import { expect, test } from "vitest";
import { parseCount } from "../../src/text/numbers.js";

test.each(["1000000", "1e6", "1_000_000", "1,000,000", "1000k", "1M", " 1m ", "0.001B"])("a count as %j", (text) => {
  expect(parseCount("it", text, 1, 1e9)).toBe(1e6);
});

test.each(["0", "-5", "1.5", "1,5", "1e10", "", "0x10", "Infinity"])("a count is not %j", (text) => {
  expect(() => parseCount("--turns", text, 1, 1e9)).toThrow("--turns must be a whole number from 1 to 1,000,000,000");
});
