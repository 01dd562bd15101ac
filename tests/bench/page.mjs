// An example as a page in Chromium, with a picture of 1280 x 720: its median frame in milliseconds, its size, and its
// memory after it has played.
//   node page.mjs EXAMPLE SECONDS
import { readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { launch, pageOf, ROOT, Visit } from "../web/harness.mjs";

const [example, seconds] = process.argv.slice(2);
const BAR_HEIGHT = 36;

/** In the worker. A frame runs from its callback, or from the end of the frame before, until its pixels are put. */
function timeFrames(milliseconds) {
  const times = [];
  let start;
  const before = (owner, name, act) => {
    const method = owner[name];
    owner[name] = function (...values) {
      return method.apply(this, act(values) ?? values);
    };
  };
  before(globalThis, "requestAnimationFrame", ([callback]) => [
    (time) => ((start = performance.now()), callback(time)),
  ]);
  before(MessagePort.prototype, "postMessage", () => void (start = performance.now()));
  const { putImageData } = OffscreenCanvasRenderingContext2D.prototype;
  OffscreenCanvasRenderingContext2D.prototype.putImageData = function (...values) {
    putImageData.apply(this, values);
    if (start) times.push(performance.now() - start);
  };
  return new Promise((resolve) =>
    setTimeout(() => resolve(times.sort((a, b) => a - b)[times.length >> 1]), milliseconds),
  );
}

/** What the tab's process has in memory and shares with no other. */
async function privateMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] * 1024e-6);
  return Math.max(...sizes);
}

const path = pageOf({ [`${example}.lua`]: readFileSync(join(ROOT, "scripts", `${example}.lua`)) });
const browser = await launch();
const visit = new Visit(await browser.newPage({ viewport: { width: 1280, height: 720 + BAR_HEIGHT } }));
await visit.go(path);
const worker = visit.page.workers()[0] ?? (await visit.page.waitForEvent("worker"));
console.log("frame", await worker.evaluate(timeFrames, 1000 * seconds));
console.log("wasm_megabytes", await visit.memoryMegabytes());
console.log("tab_megabytes", await privateMegabytes(browser));
console.log("page_megabytes", statSync(path).size / 1e6);
await browser.close();
rmSync(dirname(path), { recursive: true });
