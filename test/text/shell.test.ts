import { expect, test } from "vitest";
import { shellWord } from "../../src/text/shell.js";

test.each([
  ["exec:python3 bot.py", "'exec:python3 bot.py'", '"exec:python3 bot.py"'],
  ["C:\\runs\\a", "'C:\\runs\\a'", "C:\\runs\\a"],
  ['it\'s "x" \\', "'it'\\''s \"x\" \\'", '"it\'s ""x"" \\\\"'],
])("%s is quoted for each platform's shell", (word, posix, windows) => {
  expect([shellWord(word, "linux"), shellWord(word, "win32")]).toEqual([posix, windows]);
});
