// A scene as the JSON at the end of a page.

import page from "built:page";
import { fromBase64, toBase64 } from "../engine/bytes";
import type { Scene } from "../engine/scene";
import { fillTemplate, jsonElement } from "./template";

export interface StoredScene {
  main: string;
  options: string[];
  /** In base64. */
  files: Record<string, string>;
}

function isListOfStrings(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Throws unless what has been read from outside is a scene. */
export function checkScene(scene: Scene): Scene {
  if (!isListOfStrings(scene.options) || !isListOfStrings([...scene.files.keys()]) || !scene.files.has(scene.main))
    throw new Error("not a scene");
  return scene;
}

export function readScene({ main, options, files }: StoredScene): Scene {
  const decoded = new Map(Object.entries(files).map(([name, text]) => [name, fromBase64(text)]));
  return checkScene({ main, options, files: decoded });
}

/** runtime.html to the byte, whatever has become of this document, and then the scene. */
export function pageWith({ main, options, files }: Scene): string {
  const encoded = Object.fromEntries([...files].map(([name, bytes]) => [name, toBase64(bytes)]));
  const runtime = fillTemplate(page.template, document.getElementById("lob-runtime")?.textContent ?? "");
  return runtime + jsonElement("lob-scene", { main, options, files: encoded } satisfies StoredScene);
}
