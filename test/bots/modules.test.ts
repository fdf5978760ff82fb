import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { Folder, keeper } from "../support/caddie.js";

const HELPER = "let face; const set = (value) => { face = value; }; const get = () => face;";
const bot = (imports) =>
  `${imports}\nexport default ({ face }) => { set(face); return { name: "bot", scorecard: { keep: ({ dice }) => dice.filter((die) => die === get()) } }; };`;
const FILES = {
  "h.ts": `${HELPER} export { set, get };`,
  "h.mjs": `${HELPER} export { set, get };`,
  "h.cjs": `${HELPER} module.exports = { set, get };`,
  "h.json": "{}",
  "deep.mjs": 'export * from "./h.mjs";',
  "node_modules/pkg/package.json": '{"name": "pkg", "type": "module", "exports": "./i.js"}',
  "node_modules/pkg/i.js": `${HELPER} export { set, get };`,
  "node_modules/old/index.js": `${HELPER} module.exports = { set, get };`,
  "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@lib/*": ["./*"]}}}',
};
const SPELLINGS = [
  'import { set, get } from "./h.js";',
  'import { set, get } from "./h.mjs";',
  'import { set, get } from "./deep.mjs";',
  'import helper from "./h.cjs"; const { set, get } = helper;',
  'const { set, get } = await import(new URL("./h" + ".mjs", import.meta.url).href);',
  'import { createRequire } from "node:module"; const { set, get } = createRequire(import.meta.url)("./h.cjs");',
  'import { set, get } from "pkg";',
  'const { set, get } = require("old");',
  'import { set, get } from "@lib/h";',
  'import data from "./h.json" with { type: "json" }; const set = (face) => { data.face = face; }; const get = () => data.face;',
  'import { greedy } from "dice-caddie"; const set = (face) => { greedy.face = face; }; const get = () => greedy.face;',
];

test("entrants share no module state, whatever they import and however it is spelled", async () => {
  const folder = new Folder({
    ...FILES,
    ...Object.fromEntries(SPELLINGS.map((imports, i) => [`bot${i}.ts`, bot(imports)])),
  });
  const entrants = SPELLINGS.flatMap((_, i) => [`bot${i}.ts@face=1`, `bot${i}.ts@face=6`]);
  const { holes } = await folder.json(["simulate", ...entrants, "--hole", "sixes", "--beat", "0", "--turns", "1"]);
  // Keeping sixes misses only if all 18 dice thrown do. Keeping ones sets other dice aside, and throws sixes away.
  expect(holes.map(({ exactWinRate }) => Math.abs(exactWinRate - (1 - (5 / 6) ** 18)) < 1e-9)).toEqual(
    SPELLINGS.flatMap(() => [false, true]),
  );
});

test("a helper gets the running library, even beside another install of it", async () => {
  const folder = new Folder({
    "node_modules/dice-caddie/package.json": '{"name": "dice-caddie", "type": "module", "exports": "./dist/index.js"}',
    "node_modules/dice-caddie/dist/index.js": 'throw new Error("a second copy");',
    "helper.mjs":
      'export { champion } from "dice-caddie"; export { greedy } from "./node_modules/dice-caddie/dist/index.js";',
    "bot.mjs": 'import { champion, greedy } from "./helper.mjs"; export default () => greedy && champion();',
  });
  expect((await folder.json("tournament bot.mjs greedy --games 4")).standings[0]).toMatchObject({
    strategy: "champion",
    faults: 0,
  });
});

test("modules that import each other load, and the compiled code is kept in the user's cache", async () => {
  const folder = new Folder({
    "a.mjs":
      'import { b } from "./b.mjs"; export const a = () => []; export default { name: "a", scorecard: { keep: () => b() } };',
    "b.mjs": 'import { a } from "./a.mjs"; export const b = () => a();',
  });
  await folder.ok("check a.mjs --positions 5", { env: { CADDIE_CACHE: `${folder.path}/cache` } });
  expect(folder.list("cache/compiled").length).toBe(2);
});

test("a tsconfig.json that cannot be read matters only to a bot that needs its aliases", async () => {
  const folder = new Folder({
    ...FILES,
    "tsconfig.json": '{"extends": "@tsconfig/not-installed", "compilerOptions": {"paths": {"@lib/*": ["./*"]}}}',
    "in/near.ts": bot('import { set, get } from "../h.js"; import "pkg";'),
    "in/alias.ts": bot('import { set, get } from "@lib/h";'),
  });
  folder.write("in/alone.ts", keeper("return [] as number[];", folder.path));
  await folder.ok("tournament in/alone.ts in/near.ts@face=1 --games 2");
  await folder.fails(
    "check in/alias.ts",
    2,
    /"@lib\/h" is not found. If it is a path alias, mend \S+tsconfig.json, which cannot be read .*not-installed/,
  );
});

test("import.meta is whole, and resolves as Node's does", async () => {
  const ids = ["./not-there.txt", "../up", "/root.js", "fs", "node:path", "pkg", "https://example.invalid/a"];
  const facts = `const { url } = import.meta; const meta = import.meta;
    const facts = JSON.stringify([url, meta.dirname, import.meta["filename"], "import.meta", ${JSON.stringify(ids)}.map((id) => meta.resolve(id))]);`;
  const folder = new Folder({
    ...FILES,
    "bot.mjs": `${facts} if (import.meta.main) throw new Error("It is not the main module."); export { facts };
      export default { name: "bot", prepare: ({ note }) => note(facts + import.meta.main), scorecard: { keep: () => [] } };`,
  });
  const { stderr } = await folder.ok("check bot.mjs --positions 1");
  const asNode = execFileSync(
    process.execPath,
    ["-e", 'import("./bot.mjs").then(({ facts }) => console.log(facts + false))'],
    { cwd: folder.path },
  );
  expect(stderr).toBe(String(asNode));
});
