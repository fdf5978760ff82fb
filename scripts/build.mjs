// Installs the dependencies if they are missing, then builds dist/ if any source has changed.
// It runs before anything is installed, so it uses Node alone. It prints to standard error only.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const quietly = { stdio: ["ignore", 2, 2] };
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const STAMP = "dist/.built-from";

function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "generated") return [];
    return entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)];
  });
}

function sourceDigest() {
  const folders = ["assembly", "bench", "scripts", "src", "strategies"];
  const hash = createHash("sha256");
  for (const file of ["package.json", "tsconfig.json", ...folders.flatMap(filesUnder).sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function run(script, ...args) {
  execFileSync(process.execPath, [script, ...args], quietly);
}

/** Data goes into modules, so that the library needs no file system and runs in a browser as it is. */
function generate(file, name, text) {
  writeFileSync(`src/generated/${file}.ts`, `export const ${name}: string = ${JSON.stringify(text)};\n`);
}

function build() {
  for (const folder of ["dist", "src/generated"]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
  }
  const wasm = "src/generated/kernels.wasm";
  const flags = ["-O3", "--noAssert", "--enable", "simd", "--runtime", "stub", "--importMemory", "--noExportMemory"];
  // Warning 112 is about passing vectors to JavaScript, but is also given where two kernels share a function.
  flags.push("--disableWarning", "112");
  run("node_modules/assemblyscript/bin/asc.js", "assembly/kernels.ts", "--outFile", wasm, ...flags);
  generate("kernels", "KERNELS", readFileSync(wasm, "base64"));
  generate("weights", "WEIGHTS", readFileSync("strategies/champion.weights", "base64"));
  generate("general-weights", "GENERAL_WEIGHTS", readFileSync("strategies/general.weights", "base64"));
  generate("long-turns-weights", "LONG_TURNS_WEIGHTS", readFileSync("strategies/long-turns.weights", "base64"));
  const sheets = filesUnder("strategies/sheets")
    .sort()
    .map((file) => JSON.parse(readFileSync(file, "utf8")));
  generate("sheets", "SHEETS", JSON.stringify(sheets));
  generate("version", "VERSION", manifest.version);
  run("node_modules/typescript/bin/tsc");
  run("scripts/bundle.mjs");
  cpSync("src/bots/python", "dist/python", { recursive: true });
  chmodSync(manifest.bin.caddie, 0o755);
}

const needed = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
if (!needed.every((name) => existsSync(join("node_modules", name)))) {
  // `--include=dev` and `--no-dry-run` overrule settings inherited from the npm command that started this script.
  execSync("npm ci --include=dev --ignore-scripts --no-dry-run --no-audit --no-fund --global=false", quietly);
}
const digest = sourceDigest();
if (!existsSync(STAMP) || !existsSync("src/generated") || readFileSync(STAMP, "utf8") !== digest) {
  console.error("Building dice-caddie…");
  try {
    build();
  } catch (error) {
    console.error(`The build failed: ${error.message.split("\n")[0]}`);
    process.exit(1);
  }
  writeFileSync(STAMP, digest);
}
