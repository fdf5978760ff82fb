import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { transformWithOxc } from "vite";
import { defineConfig } from "vitest/config";

const ROOT = fileURLToPath(new URL(".", import.meta.url));
const STRIPPED = join(ROOT, ".stripped");

// Vitest turns every import into a getter, which makes hot loops several times slower. So the source is stripped of its
// types, file by file, and the tests' imports of it go to those copies, which Node loads by itself.
async function stripTypes() {
  rmSync(STRIPPED, { recursive: true, force: true });
  for (const folder of ["src", "strategies"]) {
    for (const name of readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => file.endsWith(".ts"))) {
      const [from, to] = [join(ROOT, folder, name), join(STRIPPED, folder, name.replace(/ts$/, "js"))];
      const { code } = await transformWithOxc(readFileSync(from, "utf8"), from);
      mkdirSync(dirname(to), { recursive: true });
      // Otherwise the strategies would load a second copy of the library, from dist/.
      writeFileSync(to, folder === "src" ? code : code.replaceAll('from "dice-caddie"', 'from "../src/library.js"'));
    }
  }
}

function toStripped(id, importer) {
  if (importer && /^\.\.\/.*\b(?:src|strategies)\/.*\.js$/.test(id))
    return join(STRIPPED, relative(ROOT, resolve(dirname(importer), id)));
}

await stripTypes();

export default defineConfig({
  plugins: [{ name: "stripped-source", enforce: "pre", resolveId: toStripped }],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on a timer or a process, so there are more workers than cores.
    maxWorkers: 4,
    isolate: false,
    server: { deps: { external: [/\/dist\//, /\/\.stripped\//] } },
  },
});
