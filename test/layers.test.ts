import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import * as node from "../src/node.js";
import { ROOT } from "./support/caddie.js";

const LAYERS = [
  "src/generated",
  "src/input",
  "src/dice",
  "src/games",
  "src/solver",
  "src/contract",
  "src/equity",
  "src/arena",
  "src/training",
  "src/coach",
  "src/library",
  "src/index",
  "src/built-ins",
  "src/report",
  "src/web",
  "src/runner",
  "src/node",
  "bench/naive-classifier",
  "bench/suite",
  "src/cli",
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
  expect(imports.filter(({ file, path }) => path && layerOf(path) > layerOf(file))).toEqual([]);
  expect(
    imports.filter(({ file, target }) => target.startsWith("node:") && layerOf(file) < layerOf("src/runner")),
  ).toEqual([]);
});

test("the built-in strategies use the public library alone", () => {
  expect(new Set(importsUnder("strategies").map(({ target }) => target))).toEqual(new Set(["dice-caddie"]));
});

test("the exports are the ones that are promised, and each is in the manual", () => {
  const promised =
    `Aim InputError RunError bestHole champion classify classifyMany countOf defineStrategy describePattern expectimax
    formatDice getGame greedy hold holeTargeting inBulk lowestHole maxPoints odds pack par parseDice perGame potShare
    prepareEquities random unpack`.split(/\s+/);
  expect(Object.keys(library).sort()).toEqual(promised);
  expect(Object.keys(node).sort()).toEqual(["loadGame", "match", "simulate", "tournament"]);
  const manual = readFileSync(join(ROOT, "docs/library.md"), "utf8");
  expect([...promised, ...Object.keys(node)].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});
