// A scene with the visitor's edits: those that are saved, which run, and text that is only typed so far.

import { areSame } from "../../engine/bytes";
import type { Bytes, Files, Scene } from "../../engine/scene";
import { merge } from "./changes";
import { type FileEdit, hashOf, loadEdits, storeEdit, watchEdits } from "./storage";
import { decode, encode } from "./text";

export class EditedScene {
  readonly hash: string;
  /** Only of files that differ from the original. */
  private readonly edits: Map<string, FileEdit>;
  /** Another tab has edited the scene. `saved` has the file if what runs of it has changed. */
  onEditedElsewhere?: (saved: Files) => void;

  constructor(readonly original: Scene) {
    this.hash = hashOf(original);
    this.edits = loadEdits(this.hash);
    watchEdits(this.hash, (name, edit) => this.follow(name, edit));
  }

  isEdited(): boolean {
    return this.edits.size > 0;
  }

  isUnsaved(name: string): boolean {
    return this.edits.get(name)?.unsaved !== undefined;
  }

  hasUnsaved(): boolean {
    return this.unsavedFiles().size > 0;
  }

  savedBytes(name: string): Bytes {
    return this.edits.get(name)?.saved ?? this.original.files.get(name) ?? new Uint8Array();
  }

  textOf(name: string): string {
    return this.edits.get(name)?.unsaved ?? decode(this.savedBytes(name));
  }

  asSaved(): Scene {
    const { main, options } = this.original;
    const files = new Map(this.original.files);
    for (const name of this.edits.keys()) files.set(name, this.savedBytes(name));
    const input = [...this.edits].find(([, edit]) => edit.isInput)?.[0];
    if (input === undefined) return { main, options, files };
    const others = options.filter((word, i) => word !== "--input" && options[i - 1] !== "--input");
    return { main, options: [...others, "--input", input], files };
  }

  /** With the unsaved text too. */
  asShown(): Scene {
    const scene = this.asSaved();
    return { ...scene, files: new Map([...scene.files, ...this.unsavedFiles()]) };
  }

  type(name: string, text: string): void {
    this.update(name, { unsaved: text });
  }

  /** Returns the files that have changed. */
  save(): Files {
    const files = this.unsavedFiles();
    this.add(files);
    return files;
  }

  /** `input` names one of the files as the recording to play. */
  add(files: Files, input?: string): void {
    for (const [name, saved] of files) this.update(name, { saved, unsaved: undefined });
    if (input === undefined) return;
    for (const name of [...this.edits.keys(), input]) this.update(name, { isInput: name === input });
  }

  /**
   * Takes lob's change to a file, under any unsaved text. False if that text has kept a part of it out.
   * If a save has replaced `before` meanwhile, then that save is what runs, and the change is left unsaved.
   */
  rewrite(name: string, before: Bytes, after: Bytes): boolean {
    const { text, isWhole } = merge(decode(before), this.textOf(name), decode(after));
    const saved = this.savedBytes(name);
    this.update(name, { saved: areSame(saved, before) ? after : saved, unsaved: text });
    return isWhole;
  }

  revert(): void {
    for (const name of this.edits.keys()) this.update(name, { saved: undefined, unsaved: undefined, isInput: false });
  }

  private follow(name: string, edit: FileEdit | undefined): void {
    const before = this.savedBytes(name);
    if (edit) this.edits.set(name, edit);
    else this.edits.delete(name);
    const after = this.savedBytes(name);
    this.onEditedElsewhere?.(new Map(areSame(before, after) ? [] : [[name, after]]));
  }

  private unsavedFiles(): Files {
    const names = [...this.edits.keys()].filter((name) => this.isUnsaved(name));
    return new Map(names.map((name) => [name, encode(this.textOf(name), this.savedBytes(name))]));
  }

  private update(name: string, changes: FileEdit): void {
    const edit = { ...this.edits.get(name), ...changes };
    this.edits.set(name, edit);
    if (areSame(edit.saved, this.original.files.get(name))) edit.saved = undefined;
    if (edit.unsaved !== undefined && edit.unsaved === decode(this.savedBytes(name))) edit.unsaved = undefined;
    if (!edit.saved && edit.unsaved === undefined && !edit.isInput) this.edits.delete(name);
    storeEdit(this.hash, name, edit);
  }
}
