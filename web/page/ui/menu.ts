// A button in the bar with a menu under it.

import { button, type Child, element, neighbour } from "./elements";

export interface Item {
  name: string;
  /** Its shortcut. */
  keys?: string;
  /** A word at its right, in amber. */
  remark?: string;
  /** A second line. */
  summary?: string;
  isDisabled?: boolean;
  isCurrent?: boolean;
  run(): void | Promise<void>;
}

export class Menu {
  readonly root: HTMLElement;
  readonly button: HTMLButtonElement;
  private readonly list: HTMLElement;

  /** `groups` is asked each time that it opens. `leave` puts the focus where it belongs afterwards. */
  constructor(
    name: string,
    face: Child[],
    private readonly groups: () => Item[][],
    private readonly leave: () => void,
  ) {
    const properties = { className: "tool", title: name, ariaLabel: name, ariaHasPopup: "menu", ariaExpanded: "false" };
    this.button = button(properties, () => (this.list.hidden ? this.open() : this.dismiss()), ...face);
    this.list = element("div", { className: "menu", role: "menu", ariaLabel: name, tabIndex: -1, hidden: true });
    this.root = element("div", { className: "menu-holder" }, this.button, this.list);
    this.list.onkeydown = (event) => this.onKey(event);
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, (event) => this.root.contains(event.target as Node) || this.close(), { capture: true });
  }

  open(): void {
    const groups = this.groups().filter((items) => items.length > 0);
    this.list.replaceChildren(
      ...groups.map((items) => element("div", { role: "group" }, ...items.map((item) => this.row(item)))),
    );
    this.list.hidden = false;
    this.button.ariaExpanded = "true";
    (this.rows().find((row) => row.ariaCurrent) ?? this.list).focus();
  }

  private close(): void {
    this.list.hidden = true;
    this.button.ariaExpanded = "false";
  }

  private dismiss(): void {
    this.close();
    this.leave();
  }

  private row(item: Item): HTMLElement {
    const run = async () => {
      this.dismiss();
      await item.run();
    };
    const row = button(
      { role: "menuitem", tabIndex: -1, disabled: item.isDisabled, ariaCurrent: item.isCurrent ? "true" : null },
      () => void run(),
      element("span", { className: "name" }, item.name),
    );
    if (item.keys) row.append(element("kbd", {}, item.keys));
    if (item.remark) row.append(element("mark", {}, item.remark));
    if (item.summary) row.append(element("small", {}, item.summary));
    row.onmousemove = () => row.focus({ preventScroll: true });
    return row;
  }

  private rows(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>("button:enabled")];
  }

  private onKey(event: KeyboardEvent): void {
    const { key } = event;
    const [rows, current] = [this.rows(), event.target as HTMLElement];
    const buttons = [...document.querySelectorAll<HTMLElement>("[aria-haspopup=menu]")];
    const index = rows.indexOf(current);
    const startsWithKey = (row: HTMLElement) => row.textContent.toLowerCase().startsWith(key.toLowerCase());
    if (key === "Escape") this.dismiss();
    else if (key === "End" || (key === "ArrowUp" && index < 0)) rows.at(-1)?.focus();
    else if (key === "Home") rows[0]?.focus();
    else if (key === "ArrowDown" || key === "ArrowUp") neighbour(rows, current, key === "ArrowUp" ? -1 : 1)?.focus();
    else if (/^Arrow/.test(key)) neighbour(buttons, this.button, key === "ArrowLeft" ? -1 : 1)?.click();
    else if (/^\w$/.test(key) && !event.ctrlKey && !event.metaKey)
      [...rows.slice(index + 1), ...rows].find(startsWithKey)?.focus();
    else return;
    event.preventDefault();
  }
}
