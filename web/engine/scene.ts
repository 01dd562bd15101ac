// A scene as a page holds it.

export type Bytes = Uint8Array<ArrayBuffer>;

/** By path from the scene's folder. A path may start with `../`, or be absolute. */
export type Files = Map<string, Bytes>;

export interface Scene {
  /** The file to open. */
  main: string;
  /** Words for lob's command line. */
  options: string[];
  files: Files;
}

/** The error on show. */
export interface Failure {
  /** A name as in `Files`. */
  file: string;
  /** From 1; 0 if there is none. */
  line: number;
  message: string;
}
