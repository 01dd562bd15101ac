// Starts a page, or the playground, by the element that follows the runtime.

import page from "built:page";
import { loadRuntime, type Runtime, unpackText } from "../engine/runtime";
import type { Scene } from "../engine/scene";
import { EditedScene } from "./edits/edited_scene";
import { type Example, Playground } from "./playground/playground";
import { readScene, type StoredScene } from "./stored_scene";
import { missingFeature } from "./support";
import { element } from "./ui/elements";
import { Workspace } from "./workspace";

/** The playground's examples, or a page's scene. */
function readContents(): Example[] | Scene {
  const stored = document.querySelector("#lob-examples, #lob-scene");
  if (!stored) throw new Error("This is lob’s runtime, with no scene in it: lob SCENE --out FILE.html makes a page.");
  try {
    const value = JSON.parse(stored.textContent) as Example[] | StoredScene;
    return Array.isArray(value) ? value : readScene(value);
  } catch {
    throw new Error("The scene in this page is cut short or damaged, so ask for the file again.");
  }
}

async function addFonts({ plain, bold, mono }: Runtime["fonts"]): Promise<void> {
  const faces = [
    new FontFace("lob", plain),
    new FontFace("lob", bold, { weight: "bold" }),
    new FontFace("lob mono", mono),
  ];
  for (const face of faces) document.fonts.add(await face.load());
}

async function start(): Promise<void> {
  const missing = missingFeature();
  if (missing) throw new Error(`This browser lacks ${missing}, so try a recent Chrome, Edge, Firefox or Safari.`);
  const contents = readContents();
  document.head.append(element("style", {}, await unpackText(page.style)));
  const runtime = await loadRuntime();
  await addFonts(runtime.fonts);
  document.querySelector(".apology")?.remove();
  const workspace = new Workspace(runtime);
  if (Array.isArray(contents)) await new Playground(workspace, contents).start();
  else workspace.open(new EditedScene(contents));
}

start().catch((error: Error) => document.body.replaceChildren(element("p", { className: "apology" }, error.message)));
