import { Engine } from "../engine/engine";
import { fromBase64, loadRuntime } from "../engine/runtime";

const stored = JSON.parse(document.getElementById("lob-scene")?.textContent ?? "") as {
  main: string;
  options: string[];
  files: Record<string, string>;
};
const files = new Map(Object.entries(stored.files).map(([name, text]) => [name, fromBase64(text)]));
const stage = document.getElementById("stage") as HTMLElement;
const engine = new Engine(stage, await loadRuntime(), {
  state: (state) => console.log(JSON.stringify(state)),
  title: (title) => (document.title = title),
  failure: (failure) => console.log(JSON.stringify(failure)),
  printed: () => {},
  rewritten: (name) => console.log("rewritten", name),
  download: (name, bytes) =>
    Object.assign(document.createElement("a"), {
      download: name,
      href: URL.createObjectURL(new Blob([bytes])),
    }).click(),
});
engine.open({ ...stored, files });
stage.focus();
