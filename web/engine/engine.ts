// lob's window in an element of the page: a canvas, the worker that draws on it, and the visitor's input.

import { HAS_COMMAND_KEY, listenToKeyboard, Modifier, tapKey } from "./keyboard";
import type { FromWorker, Inputs, Line, SendInput, ToWorker } from "./messages";
import { listenToPads } from "./pads";
import { listenToPointer } from "./pointer";
import type { Runtime } from "./runtime";
import type { Bytes, Failure, Files, Scene } from "./scene";

export type State =
  | { kind: "running" }
  /** It has not answered for a while: in one long call, or in a loop with no timeout. It may yet go on. */
  | { kind: "busy" }
  /** The run is over, and only `open` starts another. Status 0 is a scene that has quit. */
  | { kind: "exited"; status: number }
  | { kind: "stopped" }
  | { kind: "crashed"; message: string };

export interface Listener {
  state(state: State): void;
  title(title: string): void;
  failure(failure: Failure | null): void;
  printed(lines: Line[]): void;
  /** lob has written its params into a Lua file, which held `before`. */
  rewritten(name: string, before: Bytes, bytes: Bytes): void;
  /** lob has saved a picture, a table or a recording. */
  download(name: string, bytes: Bytes): void;
}

/** With Shift, a Ctrl shortcut works even in a scene that reads Ctrl itself. */
const CTRL = Modifier.ctrl | Modifier.shift;
const SHORTCUTS = {
  help: ["F1"],
  "hide panels": ["F2"],
  inspect: ["KeyI", CTRL],
  restart: ["Backspace", CTRL],
  replay: ["Enter", CTRL],
  "reset view": ["Digit0", CTRL],
  "write params": ["KeyS", CTRL],
  "save png": ["KeyE", CTRL],
  "save data": ["KeyD", CTRL],
  "save recording": ["KeyK", CTRL],
} satisfies Record<string, [code: string, modifiers?: number]>;

export type Action = keyof typeof SHORTCUTS;

/** It is busy after so many intervals with no answer, which is more than a save takes to time out twice. */
const PING_MILLISECONDS = 500;
const PINGS_UNTIL_BUSY = 12;

/** A page has one. Its style sheet makes `stage`'s canvas fill it, and hides its input. */
export class Engine {
  /** Those that are set, each as `NAME=VALUE`. Undefined until the run has drawn. */
  params: string[] | undefined;
  /** The scene reads Ctrl itself. */
  shortcutsNeedShift = false;
  private state: State = { kind: "stopped" };
  private worker: Worker | undefined;
  private canvas = document.createElement("canvas");
  private readonly field = document.createElement("input");
  private size: Inputs["resize"] = [1, 1, 1];
  private isTyping = false;
  private unansweredPings = 0;
  private readonly awaitingFiles: ((files: Files) => void)[] = [];

  constructor(
    private readonly stage: HTMLElement,
    private readonly runtime: Runtime,
    private readonly listener: Listener,
  ) {
    Object.assign(this.field, { autocapitalize: "off", autocomplete: "off", spellcheck: false, tabIndex: -1 });
    this.field.ariaLabel = "Text for the workbench";
    stage.tabIndex = 0;
    stage.append(this.canvas, this.field);
    stage.addEventListener("keydown", (event) => event.key === "Escape" && this.state.kind === "busy" && this.stop());
    stage.onfocus = () => this.isTyping && this.state.kind === "running" && this.field.focus();
    listenToKeyboard(stage, this.field, this.send);
    listenToPointer(stage, this.send);
    this.followSize();
    setInterval(() => this.ping(), PING_MILLISECONDS);
  }

  /** Starts a scene afresh, in place of any other. */
  open(scene: Scene): void {
    this.end({ kind: "running" });
    this.params = undefined;
    this.listener.failure(null);
    const canvas = document.createElement("canvas");
    this.canvas.replaceWith(canvas);
    this.canvas = canvas;
    this.worker = new Worker(this.runtime.worker);
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => this.receive(event.data);
    this.worker.onerror = ({ message }) => this.end({ kind: "crashed", message });
    const { wasm, fonts } = this.runtime;
    const start = { wasm, fonts: [fonts.plain, fonts.bold, fonts.mono], scene, hasCommandKey: HAS_COMMAND_KEY };
    const offscreen = canvas.transferControlToOffscreen();
    this.post({ kind: "start", ...start, size: this.size, canvas: offscreen }, [offscreen]);
    this.resendPads();
  }

  /** Writes files, as an editor's save does. False if no run is there to reload them. */
  save(files: Files): boolean {
    this.post({ kind: "save", files });
    // lob does not watch what a scene reads through `io`, such as a level.
    if ([...files.keys()].some((name) => !/\.lua$/i.test(name))) this.act("replay");
    return this.state.kind === "running";
  }

  act(action: Action): void {
    const [code, modifiers] = SHORTCUTS[action];
    tapKey(this.send, code, modifiers);
  }

  /** The files that the scene has made or changed in its folder. */
  writtenFiles(): Promise<Files> {
    if (!this.worker) return Promise.resolve(new Map<string, Bytes>());
    this.post({ kind: "list written" });
    return new Promise((resolve) => this.awaitingFiles.push(resolve));
  }

  /** Ends the run at once, with its timeline. */
  stop(): void {
    this.end({ kind: "stopped" });
  }

  private readonly send: SendInput = (name, ...values) => this.post({ kind: "input", name, values });

  private readonly resendPads = listenToPads(this.send);

  private post(message: ToWorker, transferred: Transferable[] = []): void {
    this.worker?.postMessage(message, transferred);
  }

  private enter(state: State): void {
    this.state = state;
    this.listener.state(state);
  }

  private end(next: State): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.unansweredPings = 0;
    for (const resolve of this.awaitingFiles.splice(0)) resolve(new Map());
    this.enter(next);
  }

  private ping(): void {
    if (!this.worker) return;
    if (this.unansweredPings++ === 0) this.post({ kind: "ping" });
    if (this.unansweredPings === PINGS_UNTIL_BUSY && this.state.kind === "running") this.enter({ kind: "busy" });
  }

  private receive(message: FromWorker): void {
    switch (message.kind) {
      case "status":
        this.isTyping = message.isTyping;
        if (this.stage.contains(document.activeElement)) (this.isTyping ? this.field : this.stage).focus();
        return this.listener.title(message.title);
      case "pong":
        this.unansweredPings = 0;
        if (this.state.kind === "busy") this.enter({ kind: "running" });
        return;
      case "params":
        this.params = message.params;
        this.shortcutsNeedShift = message.shortcutsNeedShift;
        return;
      case "failure":
        return this.listener.failure(message.failure);
      case "printed":
        console.log(message.lines.map((line) => line.text).join("\n"));
        return this.listener.printed(message.lines);
      case "rewritten":
        return this.listener.rewritten(message.name, message.before, message.bytes);
      case "download":
        return this.listener.download(message.name, message.bytes);
      case "written":
        return this.awaitingFiles.shift()?.(message.files);
      case "exited":
        return this.enter(message);
    }
  }

  /** The canvas gets the stage's very pixels, where the browser tells them, so that nothing is resampled. */
  private followSize(): void {
    const measure = (entry?: ResizeObserverEntry) => {
      const box = this.stage.getBoundingClientRect();
      const [width, height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
      const exact = entry?.devicePixelContentBoxSize?.[0];
      const agrees = exact && Math.abs(exact.inlineSize - width) <= 1;
      const pixels = agrees ? [exact.inlineSize, exact.blockSize] : [Math.round(width), Math.round(height)];
      const [across = 0, down = 0] = pixels;
      if (across === 0 || down === 0) return;
      this.size = [across, down, devicePixelRatio];
      this.send("resize", ...this.size);
    };
    const observer = new ResizeObserver(([entry]) => measure(entry));
    const followRatio = () => {
      observer.disconnect();
      observer.observe(this.stage);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
    };
    measure();
    followRatio();
  }
}
