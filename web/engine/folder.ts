// The scene's files, in the worker's file system.

import type { FileSystem } from "built:lob";
import type { Bytes, Files } from "./scene";

/** Without any `.`, `..` or doubled slash. */
function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return "/" + parts.join("/");
}

function isSame(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, i) => byte === b[i]);
}

/** It is lob's working folder, so that messages name files as the visitor knows them. */
export class Folder {
  /** Deep enough for every name that starts with `../`. */
  private readonly path: string;
  /** The names of the files that the page has given, by path. */
  private readonly names = new Map<string, string>();
  /** What the page has of each file, by path. */
  private readonly known = new Map<string, Bytes>();

  constructor(
    private readonly system: FileSystem,
    files: Files,
  ) {
    const depth = [...files.keys()].reduce((most, name) => Math.max(most, name.split("../").length), 1);
    this.path = "/scene".repeat(depth);
    system.mkdirTree(this.path);
    system.chdir(this.path);
    this.save(files);
  }

  /** Undefined unless the page has given that file, under this name or another. */
  nameOf(name: string): string | undefined {
    return this.names.get(this.pathOf(name));
  }

  save(files: Files): void {
    for (const [name, bytes] of files) {
      const path = this.pathOf(name);
      this.system.mkdirTree(normalise(`${path}/..`));
      // Times here are in whole seconds, so it takes a new file to show every save.
      this.system.writeFile("/tmp/saving", bytes);
      this.system.rename("/tmp/saving", path);
      this.names.set(path, name);
      this.known.set(path, bytes);
    }
  }

  /** Reads a file that lob has saved, for the page. */
  take(name: string): Bytes {
    const bytes = this.system.readFile(this.pathOf(name));
    this.known.set(this.pathOf(name), bytes);
    return bytes;
  }

  /** The files in the folder that the scene has made or changed. */
  written(within = "", found: Files = new Map()): Files {
    for (const entry of this.system.readdir(this.pathOf(within))) {
      if (entry === "." || entry === "..") continue;
      const path = this.pathOf(within + entry);
      if (this.system.isDir(this.system.stat(path).mode)) {
        this.written(`${within}${entry}/`, found);
      } else {
        const bytes = this.system.readFile(path);
        if (!isSame(bytes, this.known.get(path))) found.set(within + entry, bytes);
      }
    }
    return found;
  }

  private pathOf(name: string): string {
    return normalise(name.startsWith("/") ? name : `${this.path}/${name}`);
  }
}
