// The playground: the examples, the visitor's own files, and links. The address says which scene is open.

import type { Scene } from "../../engine/scene";
import { baseName } from "../downloads";
import { EditedScene } from "../edits/edited_scene";
import { readScene, type StoredScene } from "../stored_scene";
import { showDialog } from "../ui/dialog";
import { button, element, icon, label } from "../ui/elements";
import { type Item, Menu } from "../ui/menu";
import { notify } from "../ui/notices";
import type { Workspace } from "../workspace";
import { besideMain, listenForDrops, mainAmong, pickFiles, readFiles, recordingAmong } from "./files";
import { fragmentOf, sceneIn } from "./link";

export interface Example {
  name: string;
  summary: string;
  scene: StoredScene;
}

/** A scene in the menu. */
interface Entry {
  name: string;
  /** Only an example has one. */
  summary?: string;
  /** Empty if the scene is too large for one. */
  fragment: string;
  scene: EditedScene;
}

const FIRST_EXAMPLE = "parabola_box";
const EXAMPLE_PREFIX = "#example=";
/** In CSS pixels, for the drawer to start open. */
const WIDE = 1000;

function complain(error: Error): void {
  notify(error.message, "error");
}

export class Playground {
  private readonly examples: Entry[];
  /** From files and links, since the page was loaded. */
  private readonly opened: Entry[] = [];
  private current: Entry | undefined;

  constructor(
    private readonly workspace: Workspace,
    examples: Example[],
  ) {
    this.examples = examples.map(({ name, summary, scene }) => ({
      name,
      summary,
      fragment: EXAMPLE_PREFIX + name,
      scene: new EditedScene(readScene(scene)),
    }));
    const { bar } = workspace;
    const next = bar.title.nextSibling;
    const menu = new Menu(
      "Examples",
      [bar.title, label("Examples"), icon("chevron")],
      () => this.items(),
      () => workspace.focusStage(),
    );
    menu.root.classList.add("scenes");
    bar.root.insertBefore(menu.root, next);
    const copy = () => void this.copyLink().catch(complain);
    const properties = { className: "tool", title: "Copy link", ariaLabel: "Copy link" };
    bar.tools.firstChild?.after(button(properties, copy, icon("link"), label("Copy link")));
  }

  async start(): Promise<void> {
    addEventListener("hashchange", () => void this.followAddress());
    listenForDrops(this.openFiles);
    const opening = this.workspace.showDrawer(innerWidth >= WIDE);
    await this.followAddress();
    await opening;
  }

  private items(): Item[][] {
    const itemFor = (entry: Entry): Item => ({
      name: entry.name,
      summary: entry.summary,
      remark: entry.scene.isEdited() ? "Edited" : undefined,
      isCurrent: entry === this.current,
      run: () => this.goTo(entry),
    });
    const open = {
      name: "Open files…",
      summary: "A Lua scene and its files, or a zip of them; a model; a recording. You can drop them here too.",
      run: () => pickFiles(this.openFiles),
    };
    return [[open], this.opened.map(itemFor), this.examples.map(itemFor)];
  }

  private show(entry: Entry): void {
    if (entry !== this.current) this.workspace.open(entry.scene);
    this.current = entry;
  }

  private goTo(entry: Entry): void {
    if (entry !== this.current) history.pushState(null, "", entry.fragment || "#");
    this.show(entry);
  }

  /** The entry that it already has, if any, since edits may live nowhere else. */
  private entryFor(original: Scene, fragment: string): Entry {
    const scene = new EditedScene(original);
    const known = [...this.examples, ...this.opened].find((entry) => entry.scene.hash === scene.hash);
    const entry = known ?? { name: original.main, fragment, scene };
    if (!known) this.opened.push(entry);
    return entry;
  }

  private exampleNamed(name: string): Entry {
    const example = this.examples.find((entry) => entry.name === name);
    if (!example) throw new Error(`There is no example named “${name.slice(0, 80)}”.`);
    return example;
  }

  private async entryAt(fragment: string): Promise<Entry> {
    if (fragment.startsWith(EXAMPLE_PREFIX)) return this.exampleNamed(fragment.slice(EXAMPLE_PREFIX.length));
    const scene = await sceneIn(fragment);
    return scene ? this.entryFor(scene, fragment) : this.exampleNamed(FIRST_EXAMPLE);
  }

  /** A bad address leaves the open scene alone. */
  private async followAddress(): Promise<void> {
    const fragment = location.hash;
    const entry = await this.entryAt(fragment).catch(complain);
    if (fragment === location.hash) this.show(entry ?? this.current ?? this.exampleNamed(FIRST_EXAMPLE));
  }

  private readonly openFiles = (chosen: File[]): void => {
    if (chosen.length > 0) this.open(chosen).catch(complain);
  };

  private async open(chosen: File[]): Promise<void> {
    const files = await readFiles(chosen);
    const recording = recordingAmong(files);
    const main = mainAmong(files, this.workspace.scene.asShown().files);
    if (main === undefined) {
      this.workspace.addFiles(files, recording);
      const names = files.size > 3 ? `${files.size} files` : [...files.keys()].join(", ");
      return notify(recording === undefined ? `Added ${names} to the scene.` : `Playing ${recording}.`);
    }
    const beside = besideMain(files, main);
    const input = recordingAmong(beside);
    const scene = { main: baseName(main), options: input === undefined ? [] : ["--input", input], files: beside };
    const fragment = await fragmentOf(scene).catch(() => "");
    this.goTo(this.entryFor(scene, fragment));
    if (!fragment) notify("This scene is too large for the address, so open its files again after a refresh.");
  }

  private async copyLink(): Promise<void> {
    const isChanged = this.workspace.isChanged();
    this.workspace.focusStage();
    const fragment = (!isChanged && this.current?.fragment) || (await fragmentOf(this.workspace.toShare()));
    const link = location.href.replace(/#.*/s, "") + fragment;
    try {
      await navigator.clipboard.writeText(link);
      notify(isChanged ? "Copied a link to the scene, with your edits." : "Copied a link to the scene.");
    } catch {
      // Plain HTTP has no clipboard, and a visitor can refuse it.
      const field = element("input", { value: link, readOnly: true, autofocus: true, ariaLabel: "Link" });
      field.onfocus = () => field.select();
      await showDialog("Copy this link", field);
    }
  }
}
