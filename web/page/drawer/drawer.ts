// The Code drawer: a tab for each text file, the editor, and the scene's output.

import page from "built:page";
import { unpackText } from "../../engine/runtime";
import type { Failure, Scene } from "../../engine/scene";
import type { Editor } from "../editor/editor";
import type { EditedScene } from "../edits/edited_scene";
import { decode, isText } from "../edits/text";
import { button, CTRL, element, hasKeyboard, icon, keepFocus, neighbour } from "../ui/elements";
import { edgeOf } from "./edge";
import { Output } from "./output";

/** Of a file that is not Lua, for it to have a tab. */
const MAX_TEXT_BYTES = 1_000_000;

interface Listener {
  typed(): void;
  save(): void;
  leave(): void;
}

/** editor/ is a bundle of its own, which stays packed until the drawer first opens. */
async function loadEditor(): Promise<typeof Editor> {
  document.head.append(element("script", {}, await unpackText(page.editor)));
  return (window as unknown as { lobEditor: { Editor: typeof Editor } }).lobEditor.Editor;
}

function isLua(name: string, main: string): boolean {
  return /\.lua$/i.test(name) || (name === main && !name.includes("."));
}

/** The scene's own file, the other Lua files, and other text. A recording is read once, so it has no tab. */
function filesToShow({ main, options, files }: Scene): string[] {
  const input = options.find((_, i) => options[i - 1] === "--input");
  const rank = (name: string) => (name === main ? 0 : isLua(name, main) ? 1 : 2);
  return [...files]
    .filter(([name, bytes]) => isLua(name, main) || (name !== input && bytes.length <= MAX_TEXT_BYTES && isText(bytes)))
    .map(([name]) => name)
    .sort((a, b) => rank(a) - rank(b));
}

export class Drawer {
  readonly root = element("aside", { className: "drawer", ariaLabel: "Code", hidden: true });
  readonly output = new Output();
  private readonly tabList = element("div", { className: "tabs", role: "tablist", ariaLabel: "Files" });
  private readonly saveButton: HTMLButtonElement;
  private readonly remark = element("p", { className: "remark" });
  private readonly pane = element("div", { className: "pane", role: "tabpanel" });
  private tabs = new Map<string, HTMLElement>();
  private loading: Promise<void> | undefined;
  private editor: Editor | undefined;
  private scene: EditedScene | undefined;
  private current: string | undefined;
  private failure: Failure | null = null;

  constructor(private readonly listener: Listener) {
    const face = ["Save", element("kbd", {}, `${CTRL}S`)];
    this.saveButton = button({ className: "button save", ariaLabel: "Save" }, () => listener.save(), ...face);
    const undo = button({ className: "tool for-touch", ariaLabel: "Undo" }, () => this.editor?.undo(), icon("undo"));
    this.saveButton.onmousedown = undo.onmousedown = keepFocus;
    const heading = element("div", { className: "heading" }, this.tabList, undo, this.saveButton);
    this.root.append(edgeOf(this.root), heading, this.remark, this.pane, this.output.root);
    this.root.onkeydown = (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) listener.leave();
    };
  }

  get isOpen(): boolean {
    return !this.root.hidden;
  }

  async setOpen(isOpen: boolean): Promise<void> {
    this.root.hidden = !isOpen;
    if (!isOpen) return;
    await (this.loading ??= loadEditor().then((Loaded) => {
      this.editor = new Loaded(this.pane, (text) => this.onTyped(text));
    }));
    this.showFile();
    this.revealFailure();
  }

  focus(): void {
    this.editor?.focus();
  }

  /** Call it again whenever anything but typing has changed the scene. */
  show(scene: EditedScene): void {
    const names = filesToShow(scene.asSaved());
    if (scene !== this.scene || !names.some((name) => name === this.current)) this.current = names[0];
    this.scene = scene;
    this.tabs = new Map(names.map((name) => [name, this.tabs.get(name) ?? this.tabFor(name)]));
    this.tabList.replaceChildren(...this.tabs.values());
    this.showFile();
  }

  showFailure(failure: Failure | null): void {
    this.failure = failure;
    this.showFile();
    this.revealFailure();
  }

  /** It takes no one away from the file that they are typing in. */
  private revealFailure(): void {
    const { failure, editor } = this;
    if (!failure || !this.tabs.has(failure.file)) return;
    if (!editor?.hasFocus()) this.select(failure.file);
    editor?.scrollToFailure();
  }

  private tabFor(name: string): HTMLElement {
    const choose = () => {
      this.select(name);
      this.editor?.scrollToFailure();
      if (hasKeyboard()) this.focus();
    };
    const tab = button({ role: "tab", title: name }, choose, name);
    tab.onkeydown = ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = neighbour([...this.tabs.keys()], name, key === "ArrowLeft" ? -1 : 1) ?? name;
      this.select(next);
      this.tabs.get(next)?.focus();
    };
    return tab;
  }

  private select(name: string): void {
    this.current = name;
    this.showFile();
    this.tabs.get(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private onTyped(text: string): void {
    if (this.current !== undefined) this.scene?.type(this.current, text);
    this.markTabs();
    this.listener.typed();
  }

  private markTabs(): void {
    for (const [name, tab] of this.tabs) {
      tab.ariaSelected = String(name === this.current);
      tab.tabIndex = name === this.current ? 0 : -1;
      tab.classList.toggle("unsaved", this.scene?.isUnsaved(name));
      tab.classList.toggle("failed", name === this.failure?.file);
    }
    this.saveButton.classList.toggle("primary", this.tabList.querySelector(".unsaved") !== null);
  }

  private showFile(): void {
    const { scene, current: name, editor, failure } = this;
    this.markTabs();
    this.pane.hidden = this.saveButton.hidden = name === undefined;
    this.remark.textContent = name === undefined ? "This scene is a model, with no code." : "";
    if (!scene || name === undefined || !editor) return;
    const saved = scene.savedBytes(name);
    const isReadOnly = !isText(saved);
    if (isReadOnly) this.remark.textContent = "This file is not UTF-8 text, so it cannot be edited here.";
    const key = `${scene.hash}/${isReadOnly}/${name}`;
    editor.show({ key, name, text: scene.textOf(name), isLua: isLua(name, scene.original.main), isReadOnly });
    editor.markFailure(failure?.file === name ? failure : null, decode(saved));
  }
}
