// Files as the editor has them: with no UTF-8 mark, and `\n` for every line end.

import { fromUtf8, toUtf8 } from "../../engine/bytes";
import type { Bytes } from "../../engine/scene";
import { diff } from "./changes";

const LINE_END = /\r\n?|\n/g;

/** Whether the bytes are UTF-8, so that they can be made again from their text. */
export function isText(bytes: Bytes): boolean {
  try {
    return !new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}

export function decode(bytes: Bytes): string {
  return fromUtf8(bytes).replace(LINE_END, "\n");
}

/** Keeps the mark and the line ends of the file as it was `before`. A new line ends as its first does. */
export function encode(text: string, before: Bytes): Bytes {
  const old = fromUtf8(before);
  const oldEnds = old.match(LINE_END) ?? [];
  const usual = oldEnds[0] ?? "\n";
  const lines: string[] = [];
  let [index, end] = [0, ""];
  for (const { value, added, removed } of diff(old.split(LINE_END), text.split("\n"))) {
    for (const line of value) {
      const ownEnd = added ? usual : (oldEnds[index++] ?? usual);
      if (removed) continue;
      lines.push(end + line);
      // An empty line's `\n` after a `\r` would read as one line end with it.
      end = end === "\r" && line === "" && ownEnd === "\n" ? end : ownEnd;
    }
  }
  const hasMark = before[0] === 0xef && before[1] === 0xbb && before[2] === 0xbf;
  return toUtf8((hasMark ? "\ufeff" : "") + lines.join(""));
}
