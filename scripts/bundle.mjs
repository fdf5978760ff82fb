// Bundles the package's JavaScript. A command then loads a few files, not a hundred, which is most of its start-up.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { notices } from "./notices.mjs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const shared = {
  configFile: false,
  logLevel: "warn",
  resolve: { alias: { "dice-caddie": resolve("src/library.ts") } },
};

// Node takes about as long to find and link a file as to read 50 kB of it, so what is needed together goes in one file.
// A group is the sources named here, and all that they import which no earlier group has.
const GROUPS = {
  core: ["games/game", "base/errors", "base/progress", "generated/version"],
  terminal: [
    "terminal/output",
    "terminal/table",
    "commands/shared/report-once",
    "commands/shared/common-options",
    "commands/shared/command",
    "files/load-game",
    "report/rows",
  ],
  solver: ["solver/whole-card", "solver/total-distribution", "base/heartbeat"],
  play: ["contract/fault", "contract/preparation", "games/position-data", "games/record"],
  engine: ["built-ins", "arena/games", "arena/turns", "equity/luck", "coach/rollout"],
  thread: [
    "files/write",
    "files/digest",
    "files/cache",
    "files/package-files",
    "bots/mailbox",
    "runner/thread/reply",
    "runner/job",
  ],
  lineup: ["runner/pool/lineup-loader", "bots/parse", "bots/fingerprint"],
  folder: ["files/lock", "commands/shared/report-folder"],
  pool: ["runner/pool/pool"],
  run: ["commands/shared/resumable-run"],
};
const groups = Object.entries(GROUPS).map(([name, sources], place) => ({
  name,
  priority: 100 - place,
  test: (id) => sources.some((source) => resolve(id) === resolve("src", `${source}.ts`)),
}));

// Every command's code is in a file of the same name, so its chunk is named for its folder.
const chunkFileNames = ({ facadeModuleId }) =>
  `parts/${/commands[\\/](\w+)[\\/]command\.ts$/.exec(facadeModuleId)?.[1] ?? "[name]"}.js`;

const [inPackage, inPage] = [notices(), notices()];

await build({
  ...shared,
  plugins: [inPackage.plugin()],
  // Whatever is only a development dependency goes into the bundle, with its licence.
  ssr: { noExternal: true, external: Object.keys(dependencies), resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,

    rolldownOptions: {
      input: {
        index: "src/index.ts",
        node: "src/node.ts",
        caddie: "src/cli/main.ts",
        cli: "src/cli/caddie.ts",
        worker: "src/runner/thread/worker.ts",
        bench: "bench/main.ts",
        "bench-queue": "bench/queue.ts",
        "bench-tune": "bench/tune.ts",
        "bench-league": "bench/league/main.ts",
        "train-general": "bench/general/train.ts",
        "train-general-worker": "bench/general/training.ts",
        "four-holes": "bench/four-holes.ts",
        calibration: "bench/calibration/main.ts",
      },
      output: { chunkFileNames, codeSplitting: { groups }, topLevelVar: false },
    },
  },
});

// Each confined entry starts this program afresh, and can read no package but jiti. So it is one file.
await build({
  ...shared,
  plugins: [inPackage.plugin()],
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,
    rolldownOptions: {
      input: { host: "src/runner/thread/host.ts" },
      output: { codeSplitting: false, minify: { compress: false, mangle: false } },
    },
  },
});
// V8 reads ASCII in half the time. The other characters are all in strings and patterns.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/host.js", readFileSync("dist/host.js", "utf8").replace(/[\u0080-\uffff]/g, escaped));

// In the page, each embedded weights file becomes an asset of its own, which its module fetches.
const weightsAsAssets = {
  name: "weights-as-assets",
  transform(code, id) {
    const [, name, base64] = (/generated[\\/][\w-]*weights\.ts$/.test(id) && /const (\w+).*"(.*)"/.exec(code)) || [];
    if (!name) return null;
    const asset = this.emitFile({ type: "asset", name: "weights.bin", source: Buffer.from(base64, "base64") });
    return `export const ${name} = fetch(import.meta.ROLLUP_FILE_URL_${asset}).then(async (reply) => new Uint8Array(await reply.arrayBuffer()));`;
  },
};

// The page: a flat folder with relative links, so that it works from any path of any static host.
await build({
  ...shared,
  root: "src/web",
  base: "./",
  plugins: [inPage.plugin()],
  worker: {
    format: "es",
    plugins: () => [inPage.plugin(), weightsAsAssets],
    // WebKit runs a worker's entry again if a lazy chunk imports it. So all that they share goes in a chunk of its own.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "services", test: /engine[\\/]services\.ts$/ }] } },
    },
  },
  build: {
    outDir: resolve("dist/web"),
    emptyOutDir: true,
    assetsDir: "",
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
  },
});

// The service worker lists those files, so it changes whenever one of them does. A name with a digest needs no other.
const digestOf = (name) =>
  createHash("sha256")
    .update(readFileSync(`dist/web/${name}`))
    .digest("hex")
    .slice(0, 16);
const files = readdirSync("dist/web").map((url) => ({ url, revision: /-[\w-]{8}\./.test(url) ? null : digestOf(url) }));
await build({
  ...shared,
  plugins: [inPage.plugin()],
  define: { PAGE_FILES: JSON.stringify(files) },
  build: {
    outDir: resolve("dist/web"),
    emptyOutDir: false,
    rolldownOptions: {
      input: "src/web/offline/service-worker.ts",
      output: { format: "iife", entryFileNames: "[name].js" },
    },
  },
});

inPackage.write("dist/licenses.md");
inPage.write("dist/web/licenses.md");
