// The bar along the top: the scene's title, the drawer's button and the menus.

import type { Action } from "../engine/engine";
import { loadNotices } from "../engine/runtime";
import { download, downloadFiles, stemOf } from "./downloads";
import { pageWith } from "./stored_scene";
import { showDialog } from "./ui/dialog";
import { button, CTRL, element, icon, keepFocus, label } from "./ui/elements";
import { type Item, Menu } from "./ui/menu";
import { notify } from "./ui/notices";
import type { Workspace } from "./workspace";

export class Bar {
  readonly root: HTMLElement;
  readonly title = element("span", { className: "title" });
  readonly tools: HTMLElement;
  private readonly edited: HTMLButtonElement;
  private readonly code: HTMLButtonElement;
  private readonly more: Menu;

  constructor(private readonly workspace: Workspace) {
    const leave = () => workspace.focusStage();
    const editedProperties = { className: "edited", title: "Revert edits", hidden: true };
    this.edited = button(editedProperties, () => void workspace.revert(), element("span", {}, "Edited"));
    const codeProperties = { className: "tool", title: `Code (${CTRL}B)`, ariaLabel: "Code", ariaExpanded: "false" };
    this.code = button(codeProperties, () => void workspace.toggleDrawer(), icon("code"), label("Code"));
    const downloads = new Menu("Download", [icon("download"), label("Download")], () => this.downloads(), leave);
    this.more = new Menu("Menu", [icon("more")], () => this.actions(), leave);
    this.more.button.title = "Menu (F10)";
    this.tools = element("div", { className: "tools" }, this.code, downloads.root, this.more.root);
    this.root = element("header", { className: "bar" }, icon("lob"), this.title, this.edited, this.tools);
    this.root.onmousedown = keepFocus;
  }

  /** Takes the title of lob's window. */
  showTitle(title: string): void {
    document.title = title;
    this.title.textContent = title.replace(/( \((paused|error)\))? - lob$/, "");
  }

  showEdited(isEdited: boolean): void {
    this.edited.hidden = !isEdited;
  }

  showFailed(hasFailed: boolean): void {
    this.code.classList.toggle("failed", hasFailed);
  }

  showDrawerOpen(isOpen: boolean): void {
    this.code.ariaExpanded = String(isOpen);
  }

  openMenu(): void {
    this.more.open();
  }

  private action(name: string, action: Action, keys: string): Item {
    const isDisabled = action !== "restart" && this.workspace.state.kind !== "running";
    const shown = this.workspace.engine.shortcutsNeedShift ? keys.replace(CTRL, `${CTRL}Shift+`) : keys;
    return { name, keys: shown, isDisabled, run: () => this.workspace.act(action) };
  }

  private actions(): Item[][] {
    const { workspace } = this;
    return [
      [
        this.action("Restart", "restart", `${CTRL}Backspace`),
        this.action("Replay", "replay", `${CTRL}Enter`),
        this.action("Inspect", "inspect", `${CTRL}I`),
        this.action("Write sliders into the code", "write params", `${CTRL}S`),
      ],
      [
        this.action("Hide or show panels", "hide panels", "F2"),
        this.action("Reset view", "reset view", `${CTRL}0`),
        this.action("Help", "help", "F1"),
      ],
      [
        { name: "Revert edits…", isDisabled: !workspace.scene.isEdited(), run: () => workspace.revert() },
        { name: "Licences", run: () => this.showLicences() },
      ],
    ];
  }

  private downloads(): Item[][] {
    const scene = this.workspace.scene.asShown();
    const stem = stemOf(scene.main);
    const page = this.workspace.isChanged() ? "Page with your edits" : "Page";
    const files = scene.files.size > 1 ? "Scene’s files, as a zip" : /\.lua$/i.test(scene.main) ? "Lua file" : "Model";
    const canAnswer = ["running", "exited"].includes(this.workspace.state.kind);
    return [
      [
        { name: page, run: () => download(`${stem}.html`, pageWith(this.workspace.toShare())) },
        { name: files, run: () => downloadFiles(stem, scene.files) },
      ],
      [
        this.action("Picture", "save png", `${CTRL}E`),
        this.action("SVG and CSV", "save data", `${CTRL}D`),
        this.action("Recording", "save recording", `${CTRL}K`),
      ],
      [{ name: "Files that the scene wrote", isDisabled: !canAnswer, run: () => this.downloadWritten(stem) }],
    ];
  }

  private async downloadWritten(stem: string): Promise<void> {
    const files = await this.workspace.engine.writtenFiles();
    if (files.size > 0) downloadFiles(`${stem}-output`, files);
    else notify("The scene has written no files.");
  }

  private async showLicences(): Promise<void> {
    await showDialog("Licences", element("pre", { tabIndex: 0 }, await loadNotices()));
  }
}
