// Where a scene's files lie when they are put in a folder.

/** Without any `.`, `..` or doubled slash. */
export function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return "/" + parts.join("/");
}

/** `word`, with as many `_` after it as make it no part of any of the paths. */
export function unusedName(word: string, paths: string[]): string {
  const used = new Set(paths.flatMap((path) => path.split("/")));
  while (used.has(word)) word += "_";
  return word;
}

/** Such as `/scene/scene`: deep enough for every path's `..`, and empty if none has any. */
export function nestingFor(paths: string[]): string {
  const depth = paths.reduce((most, path) => Math.max(most, path.split("/").filter((part) => part === "..").length), 0);
  return `/${unusedName("scene", paths)}`.repeat(depth);
}
