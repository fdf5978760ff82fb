// Gathers the licence of every package that goes into a bundle, and fails the build if one has none.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const read = (pattern) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
  // A few packages have their licence only at the end of their README.
  const inReadme = () => /^Copyright\b[\s\S]*(?:WARRANT|AS IS)[\s\S]*/im.exec(read(/^readme/i).join())?.[0];
  const text =
    read(/^(?:licen[cs]e|copying|notice)/i)
      .join("\n")
      .trim() || inReadme()?.trim();
  if (!text) throw new Error(`${name} is bundled, but its licence's text was not found.`);
  return `## ${name} - ${version} (${license})\n\n${text}\n`;
}

/** A plugin for each build that goes into one folder, and a function that then writes the folder's licenses.md. */
export function notices() {
  const folders = new Set();
  const plugin = () => ({
    name: "notices",
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? [])) {
        const folder = /^[^\0].*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];
        if (folder) folders.add(folder);
        // A package's own bundle would hide the packages inside it.
        if (folder && /[\\/]worker\.js$|\.(?:bundle|umd|min)\.[cm]?js$/.test(id))
          throw new Error(`${id} is a bundle. Import its sources.`);
      }
    },
  });
  const write = (path) =>
    writeFileSync(path, ["# The licences of bundled packages\n", ...[...folders].map(noticeOf).sort()].join("\n"));
  return { plugin, write };
}
