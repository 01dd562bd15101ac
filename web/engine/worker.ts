// Runs lob's own `main` in a worker, so that the page stays usable whatever a scene does.

import start, { type Lob, type Page } from "built:lob";
import { Folder } from "./folder";
import type { FromWorker, Inputs, Start, ToWorker } from "./messages";
import { Printout } from "./printout";
import type { Bytes, Scene } from "./scene";

/** In megabytes, unless the scene's options say otherwise. Its snapshots must fit in the same 2 GB. */
const MEMORY = "512";

function post(message: FromWorker): void {
  postMessage(message);
}

/** Posts a message unless it is the same as the one before. */
function postChanges(): (message: FromWorker) => void {
  let last = "";
  return (message) => {
    const text = JSON.stringify(message);
    if (text !== last) post(message);
    last = text;
  };
}

class Program {
  private lob!: Lob;
  private folder!: Folder;
  private readonly printout = new Printout();
  private isOpen = false;
  /** A message comes sooner than any timer. */
  private readonly soon = new MessageChannel();

  async run({ wasm, fonts, scene, canvas, size, hasCommandKey }: Start): Promise<void> {
    let status: number | undefined;
    this.lob = await start({
      wasmBinary: wasm,
      page: this.pageFor(canvas, hasCommandKey),
      stdout: this.printout.stream(false),
      stderr: this.printout.stream(true),
      stdin: () => null,
      preRun: (lob) => (lob.ENV.SDL_VIDEODRIVER = "dummy"),
      quit: (code, thrown) => {
        if (thrown instanceof Error) throw thrown;
        status = code;
      },
    });
    this.fillFileSystem(scene, fonts);
    this.lob.callMain(["--memory", MEMORY, ...scene.options, "--", scene.main]);
    if (status !== undefined) return this.exit(status);
    this.isOpen = true;
    this.input("resize", size);
    this.soon.port1.onmessage = () => this.frame(performance.now());
    this.frame(performance.now());
  }

  receive(message: Exclude<ToWorker, Start>): void {
    if (message.kind === "input") this.input(message.name, message.values);
    else if (message.kind === "save") this.folder.save(message.files);
    else if (message.kind === "list written") post({ kind: "written", files: this.folder.written() });
    else post({ kind: "pong", memoryBytes: this.lob.HEAPU8.length });
  }

  private pageFor(canvas: OffscreenCanvas, hasCommandKey: boolean): Page {
    const context = canvas.getContext("2d", { alpha: false });
    const [postStatus, postParams, postFailure] = [postChanges(), postChanges(), postChanges()];
    const params: string[] = [];
    const textAt = (address: number) => this.lob.UTF8ToString(address);
    return {
      hasCommandKey,
      showPixels: (rgba, width, height) => {
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const pixels = new Uint8ClampedArray(this.lob.HEAPU8.buffer, rgba, 4 * width * height);
        context?.putImageData(new ImageData(pixels, width, height), 0, 0);
      },
      showStatus: (title, isTyping) => postStatus({ kind: "status", title: textAt(title), isTyping: isTyping !== 0 }),
      noteSaved: (path) => {
        const given = this.folder.nameOf(textAt(path));
        const name = given ?? textAt(path);
        const { before, bytes } = this.folder.take(name);
        post(given && before ? { kind: "rewritten", name, before, bytes } : { kind: "download", name, bytes });
      },
      noteParam: (name, value) => params.push(`${textAt(name)}=${textAt(value)}`),
      noteState: (needShift, path, line, message) => {
        postParams({ kind: "params", params: params.splice(0), shortcutsNeedShift: needShift !== 0 });
        const file = this.folder.nameOf(textAt(path)) ?? textAt(path);
        postFailure({ kind: "failure", failure: message ? { file, line, message: textAt(message) } : null });
      },
    };
  }

  private fillFileSystem(scene: Scene, fonts: Bytes[]): void {
    const system = this.lob.FS;
    this.folder = new Folder(system, scene.files);
    const ownFonts = [...scene.files].filter(([name]) => /\.(ttf|otf|ttc)$/i.test(name)).map(([, bytes]) => bytes);
    system.mkdirTree("/fonts");
    [...fonts, ...ownFonts].forEach((bytes, rank) => system.writeFile(`/fonts/${rank}`, bytes));
  }

  private input(name: keyof Inputs, values: Inputs[keyof Inputs]): void {
    const types = values.map((value) => typeof value);
    if (this.isOpen) this.lob.ccall(`page_${name}`, null, types, values);
  }

  private flush(): void {
    const lines = this.printout.take();
    if (lines.length > 0) post({ kind: "printed", lines });
  }

  private frame(milliseconds: number): void {
    this.isOpen = this.lob._page_frame(milliseconds / 1000) !== 0;
    if (!this.isOpen) return this.exit(this.lob._page_close());
    this.flush();
    if (this.lob._page_idle_seconds() === 0) this.soon.port2.postMessage(null);
    else requestAnimationFrame((time) => this.frame(time));
  }

  private exit(status: number): void {
    this.flush();
    post({ kind: "exited", status });
  }
}

const program = new Program();
let started = Promise.resolve();

// What comes while the program starts waits for it.
onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.kind === "start") started = program.run(message);
  else started.then(() => program.receive(message)).catch(reportError);
};
