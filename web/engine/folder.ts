// The scene's files, in the worker's file system.

import type { FileSystem } from "built:lob";
import { areSame } from "./bytes";
import { nestingFor, normalise } from "./paths";
import type { Bytes, Files } from "./scene";

/** With a NUL, so that no scene can name it. */
const TEMPORARY = "/\0";

/** It is lob's working folder, so that messages name files as the visitor knows them. */
export class Folder {
  private readonly path: string;
  /** The names of the files that the page has given, by path. */
  private readonly names = new Map<string, string>();
  /** What the page has of each file, by path. */
  private readonly known = new Map<string, Bytes>();

  constructor(
    private readonly system: FileSystem,
    files: Files,
  ) {
    this.path = `/lob${nestingFor([...files.keys()])}`;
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
      try {
        this.system.mkdirTree(normalise(`${path}/..`));
        // Times here are in whole seconds, so it takes a new file to show every save.
        this.system.writeFile(TEMPORARY, bytes);
        this.system.rename(TEMPORARY, path);
      } catch {
        throw new Error(`cannot make a file named ${name}: a folder or another file is in the way`);
      }
      this.names.set(path, name);
      this.known.set(path, bytes);
    }
  }

  /** Reads a file that lob has saved, for the page. `before` is what the page had of it. */
  take(name: string): { before?: Bytes; bytes: Bytes } {
    const path = this.pathOf(name);
    const [before, bytes] = [this.known.get(path), this.system.readFile(path)];
    this.known.set(path, bytes);
    return { before, bytes };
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
        if (!areSame(bytes, this.known.get(path))) found.set(within + entry, bytes);
      }
    }
    return found;
  }

  private pathOf(name: string): string {
    return normalise(name.startsWith("/") ? name : `${this.path}/${name}`);
  }
}
