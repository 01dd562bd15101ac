// Gathers what lob prints into lines, in bounded memory.

import type { Line } from "./messages";

const MAX_LINES = 1000;
const MAX_LINE_BYTES = 1000;
const NEWLINE = 10;

const decoder = new TextDecoder();

export class Printout {
  private lines: Line[] = [];

  /** A function that takes the bytes of standard output, or of standard error. */
  stream(isError: boolean): (byte: number) => void {
    const bytes = new Uint8Array(MAX_LINE_BYTES);
    let length = 0;
    return (byte) => {
      if (byte !== NEWLINE) {
        if (length < MAX_LINE_BYTES) bytes[length] = byte;
        length++;
        return;
      }
      const text = decoder.decode(bytes.subarray(0, length)) + (length > MAX_LINE_BYTES ? "…" : "");
      length = 0;
      if (this.lines.push({ text, isError }) === 2 * MAX_LINES) this.lines.splice(0, MAX_LINES);
    };
  }

  /** The last lines since the call before. */
  take(): Line[] {
    return this.lines.splice(0).slice(-MAX_LINES);
  }
}
