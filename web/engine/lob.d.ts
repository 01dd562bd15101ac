// What web/build.ts gives the bundles.

/** The module that Emscripten has made, as engine/platform/web/meson.build asks for it. */
declare module "built:lob" {
  export interface FileSystem {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    stat(path: string): { mode: number };
    isDir(mode: number): boolean;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    rename(from: string, to: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  }

  /** What engine/platform/web/host.c calls. A text is the address of its UTF-8. */
  export interface Page {
    hasCommandKey: boolean;
    showPixels(rgba: number, width: number, height: number): void;
    showStatus(title: number, isTyping: number): void;
    noteSaved(path: number): void;
    noteParam(name: number, value: number): void;
    noteState(shortcutsNeedShift: number, file: number, line: number, message: number): void;
  }

  export interface Settings {
    wasmBinary: Uint8Array;
    page: Page;
    stdout(byte: number): void;
    stderr(byte: number): void;
    stdin(): null;
    preRun(lob: Lob): void;
    quit(status: number, thrown: unknown): void;
  }

  export interface Lob {
    FS: FileSystem;
    ENV: Record<string, string>;
    HEAPU8: Uint8Array<ArrayBuffer>;
    UTF8ToString(address: number): string;
    callMain(words: string[]): void;
    ccall(name: string, result: null, types: string[], values: unknown[]): void;
    _page_frame(seconds: number): number;
    _page_idle_seconds(): number;
    _page_close(): number;
  }

  export default function start(settings: Settings): Promise<Lob>;
}

/** Gzipped, in base64. */
declare module "built:packed" {
  const packed: Record<"worker" | "wasm" | "plain" | "bold" | "mono" | "notices", string>;
  export default packed;
}
