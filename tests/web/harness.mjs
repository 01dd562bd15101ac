// Makes pages, and opens them from `file:` addresses in Chromium. A visit fails if its page throws or asks the network
// for anything. With the runtime built, `tests/run build/release web/NAME` runs one file.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "build/web/site");
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
/** Requires one of web/'s npm packages. */
export const fromWeb = createRequire(join(ROOT, "web/"));
const PATIENCE_MILLISECONDS = 30000;

/** A new folder with these files in it, by name. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "page-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Runs the native lob in `folder`. It must succeed. */
export function lob(folder, ...words) {
  const program = process.env.LOB ?? join(ROOT, "build/release/engine/lob");
  const result = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
  assert.equal(result.status, 0, result.stderr);
  return result;
}

/** The path of a page that holds these files, of which the first is the scene. It does not run the scene. */
export function pageOf(files, options = []) {
  const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
  const json = JSON.stringify({ main: encoded[0][0], options, files: Object.fromEntries(encoded) });
  const element = `<script type="application/json" id="lob-scene">${json.replaceAll("<", "\\u003c")}</script>\n`;
  return join(folderOf({ "page.html": readFileSync(join(SITE, "runtime.html"), "utf8") + element }), "page.html");
}

/** Waits until `condition` gives something true, and returns that. */
export async function until(condition, describe = () => String(condition)) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline;) {
    const result = await condition();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.fail(`gave up waiting for ${describe()}`);
}

export function launch() {
  const { chromium } = fromWeb("playwright-core");
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"],
  });
}

/** One tab. `page` is Playwright's, and `lines` has all that lob has printed. */
export class Visit {
  lines = [];
  faults = [];
  #read = 0;

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("console", (message) => {
      (message.type() === "error" ? this.faults : this.lines).push(...message.text().split("\n"));
    });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.faults.push(request.url()));
  }

  /** `path` may end with a fragment. */
  async go(path) {
    const [file, fragment] = path.split("#");
    await this.page.goto(pathToFileURL(file).href + (fragment ? `#${fragment}` : ""));
    return this;
  }

  /** Waits for a line that matches, after the last one that was waited for, and returns the match. */
  printed(pattern) {
    const next = () => {
      while (this.#read < this.lines.length) {
        const match = pattern.exec(this.lines[this.#read++]);
        if (match) return match;
      }
    };
    return until(next, () => `${pattern}, after:\n${[...this.lines.slice(-10), ...this.faults].join("\n")}`);
  }

  titled(pattern) {
    return until(
      async () => pattern.test(await this.page.title()),
      () => `the title ${pattern}`,
    );
  }

  /** The length of lob's WebAssembly memory, from the worker's answer to the page's next ping. */
  memoryMegabytes() {
    return this.page.workers()[0].evaluate(
      () =>
        new Promise((resolve) => {
          const post = postMessage;
          globalThis.postMessage = (message) => {
            if (message.kind === "pong") resolve(message.memoryBytes / 1e6);
            post(message);
          };
        }),
    );
  }

  /** The file that `act` makes the browser download. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = join(folderOf(), download.suggestedFilename());
    await download.saveAs(path);
    return { name: download.suggestedFilename(), path, bytes: readFileSync(path) };
  }
}

let browser;
let unfinished = 0;

/** A test whose `body` gets `visit(path, device)`, which opens a page in a new profile. */
export function browserTest(name, body) {
  unfinished++;
  test(name, async () => {
    browser ??= await launch();
    const visits = [];
    try {
      await body(async (path, device = DESKTOP) => {
        const visit = new Visit(await (await browser.newContext(device)).newPage());
        visits.push(visit);
        return path ? visit.go(path) : visit;
      });
      for (const visit of visits) assert.deepEqual(visit.faults, []);
    } finally {
      await Promise.all(visits.map((visit) => visit.page.context().close()));
      if (--unfinished === 0) await browser.close();
    }
  });
}
