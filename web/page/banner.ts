// Says that a run is stuck or over, in the look of the engine's error banner.

import type { State } from "../engine/engine";
import { button, element } from "./ui/elements";

interface Listener {
  stop(): void;
  run(): void;
  revert(): void;
  leave(): void;
}

interface Wording {
  tone: "plain" | "warning" | "error";
  heading: string;
  text: string;
}

function wordingOf(state: State, lastError: string): Wording | undefined {
  switch (state.kind) {
    case "running":
      return undefined;
    case "busy":
      return { tone: "warning", heading: "The scene is busy", text: "It may yet go on. Stopping drops its timeline." };
    case "stopped":
      return { tone: "plain", heading: "Stopped", text: "Saving the code runs it again too." };
    case "crashed":
      return { tone: "error", heading: "lob has crashed", text: state.message || "The browser gave no reason." };
    case "exited":
      if (state.status === 0) return { tone: "plain", heading: "The scene has ended", text: "" };
      return { tone: "error", heading: `The scene has ended with status ${state.status}`, text: lastError };
  }
}

export class Banner {
  readonly root = element("div", { role: "alert", hidden: true });

  constructor(private readonly listener: Listener) {}

  show(state: State, lastError: string, isEdited: boolean): void {
    const wording = wordingOf(state, lastError);
    if (this.root.contains(document.activeElement)) this.listener.leave();
    this.root.hidden = !wording;
    if (!wording) return;
    const main =
      state.kind === "busy"
        ? button({ className: "button primary" }, () => this.listener.stop(), "Stop")
        : button({ className: "button primary" }, () => this.listener.run(), "Run again");
    const hidden = !isEdited || (state.kind === "exited" && state.status === 0);
    const revert = button({ className: "button", hidden }, () => this.listener.revert(), "Revert edits…");
    this.root.className = `banner ${wording.tone}`;
    this.root.replaceChildren(
      element("div", { className: "words" }, element("b", {}, wording.heading), element("p", {}, wording.text)),
      element("div", { className: "buttons" }, revert, main),
    );
  }
}
