// The bar, the stage and the drawer, and what passes between them and the engine.

import { type Action, Engine, type State } from "../engine/engine";
import { HAS_COMMAND_KEY, nameOf } from "../engine/keyboard";
import { hasVisitor } from "../engine/pointer";
import type { Runtime } from "../engine/runtime";
import type { Bytes, Failure, Files, Scene } from "../engine/scene";
import { Banner } from "./banner";
import { Bar } from "./bar";
import { download } from "./downloads";
import { Drawer } from "./drawer/drawer";
import type { EditedScene } from "./edits/edited_scene";
import { askToConfirm } from "./ui/dialog";
import { element, hasKeyboard } from "./ui/elements";
import { notices, notify } from "./ui/notices";
import { fillViewport } from "./ui/viewport";

export class Workspace {
  /** Set by `open`, which comes before any use. */
  scene!: EditedScene;
  state: State = { kind: "stopped" };
  readonly bar: Bar;
  readonly drawer: Drawer;
  readonly engine: Engine;
  private readonly stage = element("div", { id: "stage", role: "application", ariaLabel: "Scene" });
  private readonly banner: Banner;

  constructor(runtime: Runtime) {
    this.bar = new Bar(this);
    this.drawer = new Drawer({
      typed: () => this.bar.showEdited(this.scene.isEdited()),
      save: () => this.save(),
      leave: () => this.focusStage(),
    });
    this.banner = new Banner({
      stop: () => this.engine.stop(),
      run: () => this.run(),
      revert: () => void this.revert(),
      leave: () => this.focusStage(),
    });
    const view = element("div", { className: "view" }, this.stage, this.banner.root, notices);
    const root = element("div", { className: "workspace" }, this.bar.root, element("main", {}, view, this.drawer.root));
    document.body.append(root);
    fillViewport(root);
    this.engine = new Engine(this.stage, runtime, {
      state: (state) => this.enter(state),
      title: (title) => this.bar.showTitle(title),
      failure: (failure) => this.showFailure(failure),
      printed: (lines) => this.drawer.output.add(lines),
      rewritten: (name, before, bytes) => this.acceptRewrite(name, before, bytes),
      download,
    });
    addEventListener("keydown", (event) => this.onKey(event), { capture: true });
  }

  open(scene: EditedScene): void {
    this.scene = scene;
    scene.onEditedElsewhere = (saved) => {
      if (scene !== this.scene) return;
      this.engine.save(saved);
      this.showEdits();
    };
    this.bar.showTitle(`${scene.original.main} - lob`);
    this.run();
    this.showEdits();
    if (hasVisitor()) this.focusStage();
  }

  /** From the start, with what has been saved. */
  run(): void {
    this.drawer.output.clear();
    this.engine.open(this.scene.asSaved());
  }

  act(action: Action): void {
    if (action === "restart" && this.state.kind !== "running") this.run();
    else this.engine.act(action);
  }

  /** Whether the visitor has edited the scene or moved a slider. */
  isChanged(): boolean {
    return this.scene.isEdited() || String(this.withSliders().options) !== String(this.scene.asShown().options);
  }

  /** The scene as the visitor has it, to send on. */
  toShare(): Scene {
    if (this.scene.hasUnsaved()) notify("This includes text that you have not saved, and so not run.", "warning");
    return this.withSliders();
  }

  /** Adds files to the scene, or replaces them. `recording` names one of them to play from the start. */
  addFiles(files: Files, recording?: string): void {
    this.scene.add(files, recording);
    if (recording !== undefined || !this.engine.save(files)) this.run();
    this.showEdits();
  }

  async revert(): Promise<void> {
    const question = "The scene goes back to how it came, and what you have typed, saved or added is dropped.";
    const { scene } = this; // the browser's Back works under a dialog
    if (await askToConfirm("Revert your edits?", question, "Revert")) {
      scene.revert();
      this.open(this.scene);
    }
    this.focusStage();
  }

  showDrawer(isOpen: boolean): Promise<void> {
    this.bar.showDrawerOpen(isOpen);
    return this.drawer.setOpen(isOpen);
  }

  async toggleDrawer(): Promise<void> {
    this.focusStage();
    await this.showDrawer(!this.drawer.isOpen);
    if (this.drawer.isOpen && hasKeyboard()) this.drawer.focus();
  }

  focusStage(): void {
    this.stage.focus();
  }

  private withSliders(): Scene {
    const scene = this.scene.asShown();
    const { params } = this.engine;
    if (!params) return scene;
    const isSet = (i: number) => scene.options[i] === "--set" || scene.options[i - 1] === "--set";
    const given = scene.options.filter((_, i) => scene.options[i - 1] === "--set");
    if (String(given) === String(params)) return scene;
    return {
      ...scene,
      options: [...scene.options.filter((_, i) => !isSet(i)), ...params.flatMap((set) => ["--set", set])],
    };
  }

  private save(): void {
    if (!this.engine.save(this.scene.save())) this.run();
    this.showEdits();
  }

  private acceptRewrite(name: string, before: Bytes, bytes: Bytes): void {
    if (!this.scene.rewrite(name, before, bytes))
      notify(`Where you and a slider changed the same value in ${name}, your unsaved text stays.`, "warning");
    this.showEdits();
  }

  private showEdits(): void {
    this.bar.showEdited(this.scene.isEdited());
    this.drawer.show(this.scene);
  }

  private showFailure(failure: Failure | null): void {
    this.bar.showFailed(failure !== null);
    this.drawer.showFailure(failure);
  }

  private enter(state: State): void {
    this.state = state;
    this.stage.dataset.state = state.kind;
    this.banner.show(state, this.drawer.output.lastError, this.scene.isEdited());
  }

  /** The page's own keys, which the scene does not see. */
  private onKey(event: KeyboardEvent): void {
    if (document.querySelector("dialog")) return;
    const isOnStage = this.stage.contains(event.target as Node);
    const hasCtrl = (HAS_COMMAND_KEY ? event.metaKey : event.ctrlKey) && !event.altKey;
    const letter = nameOf(event);
    if (event.key === "Tab" && isOnStage && this.state.kind !== "running") return event.stopPropagation();
    if (hasCtrl && letter === "s" && !isOnStage) this.save();
    else if (hasCtrl && letter === "b" && isOnStage && this.drawer.isOpen) this.drawer.focus();
    else if (hasCtrl && letter === "b") void this.toggleDrawer();
    else if (event.key === "F10" && !event.shiftKey) this.bar.openMenu();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
