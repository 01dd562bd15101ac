// Every example, played with the same input, gives the same bytes in a page as natively.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, folderOf, lob, pageOf, ROOT } from "./harness.mjs";

const TICKS = 180;
const INPUT = `lob-input 2
2 mouse 700 250
5 key right down
5 key w down
20 key space down
30 button left down
45 key space up
60 button left up
70 key up down
90 key right up
95 key left down
110 key space down
${TICKS - 1} orbit 0.3 0.1 0 0 0 0
`;

const hashed = readFileSync(join(ROOT, "tests/web/hashed.lua"), "utf8");
// The page prints a hash of each file, since it has no button for those of a command line.
const OUTPUTS = ["run.csv", "last.svg"];

async function writtenBy(visit) {
  const worker = visit.page.workers()[0] ?? (await visit.page.waitForEvent("worker"));
  return worker.evaluate(
    () =>
      new Promise((resolve) => {
        globalThis.postMessage = ({ kind, files }) => {
          if (kind === "written") resolve([...files].map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]));
        };
        const ask = () => (globalThis.onmessage ? onmessage({ data: { kind: "list written" } }) : setTimeout(ask));
        ask();
      }),
  );
}

for (const file of readdirSync(join(ROOT, "scripts")).filter((name) => name.endsWith(".lua"))) {
  browserTest(`${file} gives the same CSV, world hash and SVG`, async (visit) => {
    const example = readFileSync(join(ROOT, "scripts", file), "utf8");
    const files = { "hashed.lua": hashed, "example.lua": example, "input.txt": INPUT };
    const options = ["--input", "input.txt", "--ticks", `${TICKS}`, ...OUTPUTS.flatMap((name) => ["--out", name])];
    if (file === "million.lua") options.push("--set", "count=10000");
    const page = await visit(pageOf(files, options));
    const folder = folderOf(files);
    lob(folder, "hashed.lua", ...options);
    const written = new Map(await writtenBy(page));
    for (const name of OUTPUTS) {
      const [native, web] = [readFileSync(join(folder, name), "utf8").split("\n"), written.get(name).split("\n")];
      native.forEach((line, i) => assert.equal(web[i], line, `line ${i + 1} of ${name}:\n${web[i]}\n${line}`));
      assert.equal(web.length, native.length);
    }
    assert.match(written.get("run.csv"), new RegExp(`world hash.*(\\r?\\n.+){${TICKS}}`));
  });
}
