/** Two or more names with slashes between them. It may be a path. */
const SLASHED =
  /(?<=^|[\s'"`()<>[{=,:;|])(?!\/\/)(?:file:\/\/)?(?:[a-z]:(?=[/\\][^/]))?[^\s/\\'"`()<>[{=,:;|]*(?:[/\\]+[^\s/\\'"`()<>,;|]+)+/gi;
/** In quotes, a whole path may have spaces. */
const QUOTED = /(['"])(?:[a-z]:)?[/\\](?:[^'"]*[/\\])?([^'"/\\]*)\1/gi;
const IS_PATH = /^(?:[/\\~]|\.\.|file:|[a-z]:)|\.[a-z]\w*(?::\d+)*[.:]?$/i;

/**
 * Text with each path cut down to its file's name, so that it can be published. `folders` are those that are likely to be
 * in it: they are found even if they have spaces in them.
 */
export function withoutPaths(text: string, folders: readonly string[]): string {
  const known = folders.filter((folder) => folder.length > 3).sort((a, b) => b.length - a.length);
  return known
    .reduce(
      (rest, folder) =>
        rest.split(folder).reduce((head, tail) => head + (/^\.?[\w-]/.test(tail) ? folder : "/…") + tail),
      text,
    )
    .replace(QUOTED, "$1$2$1")
    .replace(SLASHED, (path) =>
      IS_PATH.test(path) && !/^\.\/[^/]+$/.test(path) ? (path.split(/[/\\]/).at(-1) as string) : path,
    );
}
