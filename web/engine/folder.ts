// The scene's files, in the worker's file system.

import type { FileSystem } from "built:lob";
import type { Files } from "./scene";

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

export class Folder {
  /** Deep enough for every name that starts with `../`. */
  private readonly path: string;
  /** The names and contents of the files that the page has given, by path. */
  private readonly names = new Map<string, string>();
  private readonly given = new Map<string, Uint8Array>();

  constructor(
    private readonly system: FileSystem,
    files: Files,
  ) {
    const depth = [...files.keys()].reduce((most, name) => Math.max(most, name.split("../").length), 1);
    this.path = "/scene".repeat(depth);
    this.save(files);
  }

  pathOf(name: string): string {
    return normalise(name.startsWith("/") ? name : `${this.path}/${name}`);
  }

  /** Undefined unless the page has given that file. */
  nameOf(path: string): string | undefined {
    return this.names.get(normalise(path));
  }

  save(files: Files): void {
    for (const [name, bytes] of files) {
      const path = this.pathOf(name);
      this.system.mkdirTree(normalise(`${path}/..`));
      this.system.writeFile(path, bytes);
      this.names.set(path, name);
      this.given.set(path, bytes);
    }
  }

  /** Takes a file that lob has rewritten as given. */
  accept(path: string): Uint8Array<ArrayBuffer> {
    const bytes = this.system.readFile(path);
    this.given.set(normalise(path), bytes);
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
        if (!isSame(bytes, this.given.get(path))) found.set(within + entry, bytes);
      }
    }
    return found;
  }
}
