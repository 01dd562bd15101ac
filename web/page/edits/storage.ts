// A scene's edits in localStorage. All `file:` pages may share it, so each key has a hash of the original scene.

import { fromBase64, toBase64, toUtf8 } from "../../engine/bytes";
import type { Bytes, Scene } from "../../engine/scene";
import { notify } from "../ui/notices";

/** How one file differs from the original. */
export interface FileEdit {
  saved?: Bytes;
  unsaved?: string;
  /** It is a recording that the visitor has added, to be played. */
  isInput?: boolean;
}

let hasWarned = false;

/** 64-bit FNV-1a, in two halves. `crypto.subtle` is missing from pages that come by plain HTTP. */
export function hashOf({ main, options, files }: Scene): string {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const header = toUtf8(JSON.stringify([main, options, sorted.map(([name, bytes]) => [name, bytes.length])]));
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const bytes of [header, ...sorted.map(([, bytes]) => bytes)]) {
    for (const byte of bytes) {
      const mixed = (low ^ byte) >>> 0;
      const product = mixed * 0x1b3;
      high = (Math.imul(high, 0x1b3) + (mixed << 8) + Math.floor(product / 2 ** 32)) >>> 0;
      low = product >>> 0;
    }
  }
  return [high, low].map((half) => half.toString(16).padStart(8, "0")).join("");
}

function keyOf(hash: string, name: string): string {
  return `lob1/${hash}/${name}`;
}

function parse(json: string | null): FileEdit | undefined {
  try {
    const { saved, unsaved, isInput } = JSON.parse(json ?? "") as Record<string, unknown>;
    return {
      saved: typeof saved === "string" ? fromBase64(saved) : undefined,
      unsaved: typeof unsaved === "string" ? unsaved : undefined,
      isInput: isInput === true,
    };
  } catch {
    return undefined;
  }
}

/** By file name. Storage that is refused has none, and a damaged entry is passed over. */
export function loadEdits(hash: string): Map<string, FileEdit> {
  const edits = new Map<string, FileEdit>();
  const prefix = keyOf(hash, "");
  try {
    for (const key of Object.keys(localStorage).sort()) {
      const edit = key.startsWith(prefix) && parse(localStorage.getItem(key));
      if (edit) edits.set(key.slice(prefix.length), edit);
    }
  } catch {
    // The first edit will say so.
  }
  return edits;
}

/** Tells of each edit that another tab stores or drops. */
export function watchEdits(hash: string, follow: (name: string, edit: FileEdit | undefined) => void): void {
  const prefix = keyOf(hash, "");
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(prefix)) follow(key.slice(prefix.length), parse(newValue));
  });
}

export function storeEdit(hash: string, name: string, { saved, unsaved, isInput }: FileEdit): void {
  try {
    const json = JSON.stringify({ saved: saved && toBase64(saved), unsaved, isInput: isInput || undefined });
    if (json === "{}") localStorage.removeItem(keyOf(hash, name));
    else localStorage.setItem(keyOf(hash, name), json);
  } catch (error) {
    const why = (error as Error).name === "QuotaExceededError" ? "is full" : "is turned off";
    if (!hasWarned)
      notify(`This browser’s storage ${why}, so a refresh will lose edits. Download the page to keep them.`, "warning");
    hasWarned = true;
  }
}
