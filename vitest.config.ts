import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Without the alias, the strategies would load a second copy of the library from dist/.
  resolve: { alias: { "dice-caddie": fileURLToPath(new URL("src/library.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on a timer or a process, so there are more workers than cores.
    maxWorkers: 3,
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
  },
});
