import { expect, test } from "vitest";
import { decodeText, parseJson } from "../../src/text/json.js";

test("JSON as editors save it", () => {
  const text = '{\r\n  // a comment\r\n  "é": [1, 2,],\r\n}';
  const little = Buffer.from(`\uFEFF${text}`, "utf16le");
  const saved = [
    Buffer.from(`\uFEFF${text}`),
    little,
    Buffer.from(little).swap16(),
    little.subarray(2),
    Buffer.from(text, "latin1"),
  ];
  for (const bytes of saved) expect(parseJson(decodeText(bytes))).toEqual({ é: [1, 2] });
  expect(() => parseJson('{\n"a": 1,\n"a": 2}')).toThrow('line 3: "a" is named twice');
  expect(() => parseJson('{\n"a" 1}')).toThrow(/^line 2: not JSON/);
});
