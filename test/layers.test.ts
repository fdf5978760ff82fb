import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { unique } from "../src/base/lists.js";
import { COMMANDS } from "../src/commands/index.js";
import * as library from "../src/index.js";
import * as node from "../src/node.js";
import { ROOT } from "./support/caddie.js";

const LAYERS = [
  "src/generated",
  "src/base",
  "src/text",
  "src/stats",
  "src/dice",
  "src/games",
  "src/solver",
  "src/tips",
  "src/contract",
  "src/equity",
  "src/arena",
  "src/odds",
  "src/training",
  "src/coach",
  "src/library",
  "strategies",
  "src/built-ins",
  "src/create-environment",
  "src/index",
  "src/report",
  ...[
    "engine",
    "state",
    "parts",
    "board",
    "play",
    "new-game",
    "odds",
    "rules",
    "analysis",
    "past",
    "review",
    "offline",
    "app",
    "main",
  ].map((part) => `src/web/${part}`),
  "src/files",
  "src/bots",
  ...["job", "thread", "pool", "queue", ""].map((part) => `src/runner/${part}`),
  "src/terminal",
  "src/commands/shared",
  "src/commands",
  "src/node",
  "src/cli",
  "bench",
];
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));

function importsUnder(folder) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const file = join(folder, name).replaceAll("\\", "/");
    const targets = [...readFileSync(join(ROOT, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(
      ([, target]) => target,
    );
    return targets.map((target) => ({
      file,
      target,
      path: target.startsWith(".") && relative(".", join(dirname(file), target)).replaceAll("\\", "/"),
    }));
  });
}

test("imports point up the list of layers, and Node's own stay below the web page", () => {
  const imports = importsUnder("src");
  expect(imports.length).toBeGreaterThan(300);
  expect(imports.filter(({ file }) => layerOf(file) < 0)).toEqual([]);
  // A thread's entry lists the tasks that commands have for it.
  const isTask = ({ file, path }) => file === "src/runner/thread/worker.ts" && path.endsWith("tasks.js");
  expect(imports.filter((one) => one.path && layerOf(one.path) > layerOf(one.file) && !isTask(one))).toEqual([]);
  expect(
    imports.filter(({ file, target }) => target.startsWith("node:") && layerOf(file) < layerOf("src/files")),
  ).toEqual([]);
});

test("no imports form a circle, not even those of types", () => {
  const stem = (path) => path.replace(/\.(?:js|tsx?)$/, "");
  let edges = [...importsUnder("src"), ...importsUnder("strategies")]
    .map(({ file, path, target }) => [stem(file), target === "dice-caddie" ? "src/library" : path && stem(path)])
    .filter(([, to]) => to);
  // Edges that start or end a chain are peeled off until only circles are left.
  for (let before = 0; edges.length !== before; ) {
    before = edges.length;
    const [starts, ends] = [0, 1].map((side) => new Set(edges.map((edge) => edge[side])));
    edges = edges.filter(([from, to]) => ends.has(from) && starts.has(to));
  }
  expect(edges).toEqual([]);
});

test("a file imports each module once", () => {
  const files = [...new Set(importsUnder("src").map(({ file }) => file))];
  const imported = (file) => readFileSync(join(ROOT, file), "utf8").match(/(?<=^import [^;]*from )"[^"]+"/gm) ?? [];
  expect(files.filter((file) => new Set(imported(file)).size < imported(file).length)).toEqual([]);
});

test("only a command knows its flags", () => {
  const files = [...new Set(importsUnder("src").map(({ file }) => file))].filter(
    // The flags in those two files of src/bots are bubblewrap's.
    (file) => !/^src\/(?:cli|commands\/(?!shared)|web\/.*\.tsx|bots\/(?:confinement|installations))/.test(file),
  );
  const mentions = (file) =>
    readFileSync(join(ROOT, file), "utf8")
      .split("\n")
      .filter(
        (line) =>
          /[\s"`(]--[a-z]{2}/.test(line) && !/^\s*(?:\/?\*|\/\/)|caddie [a-z]+ --|setFlagsFromString/.test(line),
      );
  expect(files.flatMap(mentions)).toEqual([]);
});

/** The lines of code outside src/games that match, each after the name of its file. */
function linesOutsideGames(pattern, leftOut = "src/games/") {
  const files = [...new Set([...importsUnder("src"), ...importsUnder("strategies")].map(({ file }) => file))];
  return files
    .filter((file) => !file.startsWith(leftOut))
    .flatMap((file) =>
      readFileSync(join(ROOT, file), "utf8")
        .split("\n")
        .map((line) => `${file}: ${line.trim()}`),
    )
    .filter((line) => pattern.test(line) && !/^\S+ (?:\/?\*|\/\/)/.test(line));
}

test("nothing above src/files uses Node's globals unguarded, and one file writes bytes", () => {
  const lower = (line) => layerOf(line) >= layerOf("src/files");
  const using = linesOutsideGames(/(?<![\w.])(?:process\.\w|Buffer\b|__dirname|require\()/, "nowhere");
  expect([using.some(lower), using.filter((line) => !lower(line))]).toEqual([true, []]);
  const writing = linesOutsideGames(
    /\b(?:write|writeFile|appendFile|copyFile|rename)Sync\((?!1,)|createWriteStream|fs\/promises/,
  );
  expect(unique(writing.map((line) => line.split(":")[0]))).toEqual(["src/files/write.ts"]);
});

const KINDS = "(?:Scorecard|PokerDice|CardBoard|PokerBoard)";

test("only the strategy contract and the page's choice of a view ask which kind of game it is", () => {
  const spellings = [
    /(?:game|board|card|table)\.kind\b|\bkind\b.*\} = (?:game|board)\b|[!=]== "(?:poker|scorecard|poker-dice)"/i.source,
    /holeIds\.length(?! ?\))|"(?:hands?|ranks|holes|mover)" in (?:game|board)|objective\w*(?:\(.*\))?\.id [!=]==/
      .source,
    `instanceof ${KINDS}`,
  ];
  const asking = linesOutsideGames(new RegExp(spellings.join("|")));
  expect(asking.length).toBeGreaterThan(0);
  expect(asking.length).toBeLessThanOrEqual(12);
  expect(asking.filter((line) => !/^(?:src\/contract\/|strategies\/|src\/web\/board\/views\.tsx)/.test(line))).toEqual(
    [],
  );
});

test("nothing casts a board or a game, and the pub rule is known only to its board and its objective", () => {
  expect(linesOutsideGames(new RegExp(`\\bas (?:unknown as )?(?:${KINDS}|Board|Game)\\b`))).toEqual([]);
  expect(linesOutsideGames(/\b(?:game|card)\.winner\b/).filter((line) => line.startsWith("src/"))).toEqual([]);
  expect(
    linesOutsideGames(/etsThrows|rules\.throws\b/).filter((line) => !line.startsWith("src/solver/pot.ts")),
  ).toEqual([]);
});

test("no command imports another, and each has its folder's name", async () => {
  const commandOf = (path) => /^src\/commands\/(?!shared)(\w+)\//.exec(path)?.[1];
  const crossing = importsUnder("src/commands").filter(
    ({ file, path }) => commandOf(file) && commandOf(path) && commandOf(file) !== commandOf(path),
  );
  expect(crossing).toEqual([]);
  const folders = readdirSync(join(ROOT, "src/commands")).filter((name) => commandOf(`src/commands/${name}/`));
  expect(Object.keys(COMMANDS).sort()).toEqual(folders);
  for (const [name, load] of Object.entries(COMMANDS)) expect((await load()).default.name).toBe(name);
});

test("no name stands for two types", () => {
  const names = linesOutsideGames(
    /^\S+ (?:export )?(?:abstract )?(?:class|interface|type) [A-Z]\w*(?:<.*| [{=e].*| implements.*)$/,
    "nowhere",
  ).map((line) => /(?:class|interface|type) (\w+)/.exec(line)[1]);
  expect(names.length).toBeGreaterThan(400);
  expect(unique(names.filter((name, at) => names.indexOf(name) !== at))).toEqual([]);
});

test("the built-in strategies use the public library and each other alone", () => {
  expect(new Set(importsUnder("strategies").map(({ target }) => target))).toEqual(
    new Set(["dice-caddie", "./expectimax.js"]),
  );
});

test("the exports are the ones that are promised, and each is in the manual", () => {
  const promised =
    `Aim InputError RunError advise bestHole champion classify classifyFaces classifyMany classifyRoll countOf createEnvironment createPlayer defineStrategy
    describePattern expectimax formatDice getGame greedy hold holeTargeting inBulk lowestHole maxPoints odds pack par
    parseDice perGame playGame potShare prepareEquities random readRecord seededDice startGame stateAt unpack withTips`.split(
      /\s+/,
    );
  expect(Object.keys(library).sort()).toEqual(promised);
  expect(Object.keys(node).sort()).toEqual(
    "analyze check guide league loadGame match review simulate solve tournament train tune".split(" "),
  );
  const manual = readFileSync(join(ROOT, "docs/library.md"), "utf8");
  expect([...promised, ...Object.keys(node)].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});
