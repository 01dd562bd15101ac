// Files that the visitor drops or picks, and which of them is the scene.

import { unzipSync } from "fflate";
import { fromUtf8 } from "../../engine/bytes";
import type { Bytes, Files } from "../../engine/scene";
import { baseName } from "../downloads";
import { element } from "../ui/elements";

const MAX_BYTES = 100_000_000;
const LUA = /\.lua$/i;
const MODEL = /\.(obj|stl|ply|off|gltf|glb)$/i;
const FOR_ASSIMP = /\.(fbx|dae|3ds|3mf)$/i;

/** It comes before the editor, which would paste the files' text. */
export function listenForDrops(open: (files: File[]) => void): void {
  const hint = element("div", { className: "drop", hidden: true }, "Drop a scene, a model, a recording or an asset");
  document.body.append(hint);
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "dragover") hint.hidden = false;
    else if (event.type === "drop" || event.target === hint) hint.hidden = true;
    if (event.type === "drop") open([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
}

export function pickFiles(open: (files: File[]) => void): void {
  const input = element("input", { type: "file", multiple: true, onchange: () => open([...(input.files ?? [])]) });
  input.click();
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`The playground opens at most ${MAX_BYTES / 1e6} MB of files at once.`);
}

/** Without folders and hidden files. */
function unzip(zip: Bytes): [string, Bytes][] {
  let total = 0;
  const entries = unzipSync(zip, {
    filter: ({ name, originalSize }) => (checkSize((total += originalSize)), !/\/$|(^|\/)(\.|__MACOSX)/.test(name)),
  });
  return Object.entries(entries);
}

export async function readFiles(chosen: File[]): Promise<Files> {
  checkSize(chosen.reduce((sum, file) => sum + file.size, 0));
  const files: [string, Bytes][] = [];
  for (const file of chosen) {
    if (FOR_ASSIMP.test(file.name))
      throw new Error(`A browser cannot read ${file.name}. Convert it to glTF, or make a page with lob --out.`);
    const contents = await file.arrayBuffer().catch(() => {
      throw new Error(`Cannot read ${file.name}. If it is a folder, zip it first.`);
    });
    const bytes = new Uint8Array(contents);
    files.push(...(/\.zip$/i.test(file.name) ? unzip(bytes) : [[file.name, bytes] as [string, Bytes]]));
  }
  return new Map(files);
}

/** The files by their paths from the folder that `main` is in. */
export function besideMain(files: Files, main: string): Files {
  const folders = main.split("/").slice(0, -1);
  const rename = (name: string) => {
    const parts = name.split("/");
    const differs = folders.findIndex((folder, i) => folder !== parts[i]);
    const shared = differs < 0 ? folders.length : differs;
    return "../".repeat(folders.length - shared) + parts.slice(shared).join("/");
  };
  return new Map([...files].map(([name, bytes]) => [rename(name), bytes]));
}

/** Whether a Lua file other than itself has the name in quotes, or requires it. */
function isUsed(name: string, files: Files): boolean {
  return [...files].some(([other, bytes]) => {
    if (other === name || !LUA.test(other)) return false;
    const source = fromUtf8(bytes).replace(/\brequire[\s(,]*["']([^"'\n]+)["']/g, '"$1.lua"');
    return ['"', "'"].some((quote) =>
      [quote, ".", "/"].some((start) => source.includes(start + baseName(name) + quote)),
    );
  });
}

/** A Lua file that no other uses, or else a model. Undefined if the `open` scene uses them, or all are assets. */
export function mainAmong(files: Files, open: Files): string | undefined {
  const others = [...files].filter(([name]) => (LUA.test(name) || MODEL.test(name)) && !isUsed(name, open));
  const scripts = others.filter(([name]) => LUA.test(name));
  const unused = scripts.filter(([name]) => !isUsed(name, files));
  const withCallbacks = unused.find(([, bytes]) => /\blob\.(draw|update)\b/.test(fromUtf8(bytes)));
  return (withCallbacks ?? unused[0] ?? scripts[0] ?? others[0])?.[0];
}

export function recordingAmong(files: Files): string | undefined {
  return [...files].find(([, bytes]) => /^\s*lob-input\s/i.test(fromUtf8(bytes.subarray(0, 64))))?.[0];
}
