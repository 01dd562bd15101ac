// The folding pane with what the scene prints. Folded, it shows the last line.

import type { Line } from "../../engine/messages";
import { button, element, icon } from "../ui/elements";

const MAX_LINES = 500;
const REDRAW_MILLISECONDS = 100;

export class Output {
  readonly root: HTMLElement;
  lastError = "";
  private lines: Line[] = [];
  private isRedrawDue = false;
  private readonly last = element("span", { className: "last" });
  private readonly log = element("pre", { role: "log", ariaLive: "off", ariaLabel: "Output", tabIndex: 0 });
  private readonly heading: HTMLElement;

  constructor() {
    const face = [element("b", {}, "Output"), this.last, icon("chevron")];
    this.heading = button({ ariaLabel: "Output" }, () => this.fold(!this.log.hidden), ...face);
    this.root = element("section", { className: "output" }, this.heading, this.log);
    this.fold(true);
  }

  add(lines: Line[]): void {
    for (const { text, isError } of lines) if (isError) this.lastError = text;
    this.lines = [...this.lines, ...lines].slice(-MAX_LINES);
    if (!this.isRedrawDue) setTimeout(() => this.redraw(), REDRAW_MILLISECONDS);
    this.isRedrawDue = true;
  }

  clear(): void {
    this.lines = [];
    this.lastError = "";
    this.redraw();
  }

  private fold(isFolded: boolean): void {
    this.log.hidden = isFolded;
    this.heading.ariaExpanded = String(!isFolded);
    this.redraw();
    this.log.scrollTop = this.log.scrollHeight;
  }

  private redraw(): void {
    this.isRedrawDue = false;
    const { log, lines } = this;
    this.last.textContent = log.hidden ? (lines.at(-1)?.text ?? "") : "";
    if (log.hidden) return;
    const followsEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    log.replaceChildren(...lines.map(({ text, isError }) => (isError ? element("em", {}, `${text}\n`) : `${text}\n`)));
    if (followsEnd) log.scrollTop = log.scrollHeight;
  }
}
