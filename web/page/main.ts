// Starts a page, or the playground, by the element that follows the runtime.

import page from "built:page";
import { loadRuntime, type Runtime, unpack } from "../engine/runtime";
import type { Scene } from "../engine/scene";
import { fromUtf8 } from "./bytes";
import { EditedScene } from "./edits/edited_scene";
import { type Example, Playground } from "./playground/playground";
import { readScene, type StoredScene } from "./stored_scene";
import { missingFeature } from "./support";
import { element } from "./ui/elements";
import { Workspace } from "./workspace";

function readOwnScene(): Scene {
  const json = document.getElementById("lob-scene")?.textContent;
  if (json === undefined)
    throw new Error("This is lob’s runtime, with no scene in it: lob SCENE --out FILE.html makes a page.");
  try {
    return readScene(JSON.parse(json) as StoredScene);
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
  const examples = document.getElementById("lob-examples")?.textContent;
  const scene = examples ? undefined : readOwnScene();
  document.head.append(element("style", {}, fromUtf8(await unpack(page.style))));
  const runtime = await loadRuntime();
  await addFonts(runtime.fonts);
  const workspace = new Workspace(runtime);
  if (scene) workspace.open(new EditedScene(scene));
  else await new Playground(workspace, JSON.parse(examples ?? "") as Example[]).start();
}

start().catch((error: Error) => document.body.replaceChildren(element("p", { className: "apology" }, error.message)));
