// Handing files to the visitor.

import { zipSync } from "fflate";
import { nestingFor, normalise, unusedName } from "../engine/paths";
import type { Bytes, Files } from "../engine/scene";
import { element } from "./ui/elements";

/** How long a browser has to start on a download. */
const KEPT_MILLISECONDS = 60_000;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Without folders or an extension, and fit to name a file on any system. */
export function stemOf(path: string): string {
  return (
    baseName(path)
      .replace(/\.[^.]*$|^\.+/g, "")
      .replace(/[\\:]/g, "_") || "scene"
  );
}

export function download(name: string, contents: Bytes | string): void {
  // Given this type, a browser adds no extension of its own.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/** All of it unpacks into one folder. The scene lies deep enough in that for its `../` names to work. */
function zip(folder: string, files: Files): Bytes {
  const paths = [...files.keys()];
  const [nesting, absolute] = [nestingFor(paths), `/${unusedName("absolute", paths)}`];
  const entries: Record<string, Bytes> = {};
  for (const [path, bytes] of files) {
    const within = path.startsWith("/") ? absolute + normalise(path) : normalise(`${nesting}/${path}`);
    entries[folder + within.replaceAll("\\", "_")] = bytes;
  }
  return zipSync(entries);
}

/** One file as itself, and several as `stem`.zip. */
export function downloadFiles(stem: string, files: Files): void {
  const [first] = files;
  if (first && files.size === 1) download(...first);
  else download(`${stem}.zip`, zip(stem, files));
}
