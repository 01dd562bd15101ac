// Bundles the page's code with what Meson has built, into build/web/site/. ./dev web runs it.

import { build, type BuildOptions, type Plugin } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Example } from "./page/playground/playground";
import { fillTemplate, jsonElement } from "./page/template";

const BUILT = "build/web";
const FONTS = "/usr/share/fonts/truetype/dejavu";

process.chdir("..");

function read(path: string): string {
  return readFileSync(path, "utf8");
}

function pack(contents: string | Uint8Array): string {
  return gzipSync(contents, { level: 9 }).toString("base64");
}

/** Every character, without the hints and layout tables, which lob does not use. */
function font(name: string): Uint8Array {
  const options = ["--unicodes=*", "--no-hinting", "--drop-tables+=GSUB,GPOS,GDEF,kern,MATH"];
  execFileSync("hb-subset", [...options, `${FONTS}/${name}.ttf`, "--output-file", `${BUILT}/${name}.ttf`]);
  return readFileSync(`${BUILT}/${name}.ttf`);
}

/** Gives each module that is imported as `built:NAME` the text under that name. */
function builtModules(modules: Record<string, string>): Plugin {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({
        path: path.slice("built:".length),
        namespace: "built",
      }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: modules[path] ?? "" }));
    },
  };
}

async function bundle(entry: string, modules: Record<string, string>, options: BuildOptions = {}): Promise<string> {
  const settings = {
    absWorkingDir: process.cwd(),
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none",
    ...options,
  } as const;
  const result = await build({ ...settings, entryPoints: [entry], plugins: [builtModules(modules)], write: false });
  return result.outputFiles.map((file) => file.text).join("");
}

/** With its nesting undone, for the oldest browsers that can run lob. */
function bundleStyle(entry: string): Promise<string> {
  return bundle(entry, {}, { supported: { nesting: false } });
}

function moduleOf(value: unknown): string {
  return `export default ${JSON.stringify(value)}`;
}

function notices(): string {
  const libraries = `${BUILT}/libraries/notices`;
  const locked = JSON.parse(read("web/package-lock.json")) as { packages: Record<string, { dev?: boolean }> };
  const packages = Object.keys(locked.packages).filter((path) => path && !locked.packages[path]?.dev);
  return [
    ...readdirSync(libraries).map((name) => [name, `${libraries}/${name}`] as const),
    ["Emscripten", "/usr/share/doc/emscripten/copyright"] as const,
    ["musl", "/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT"] as const,
    ["DejaVu fonts", "/usr/share/doc/fonts-dejavu-core/copyright"] as const,
    ...packages.map((path) => [path.replace("node_modules/", ""), `web/${path}/LICENSE`] as const),
  ]
    .map(([name, path]) => `${name}\n${"=".repeat(name.length)}\n\n${read(path).trim()}\n`)
    .join("\n\n");
}

/** Adds the panels' colours to the page's style sheet: COLOR_ERROR_PANEL as --error-panel. */
async function pageStyle(): Promise<string> {
  const colors = [...read("engine/app/ui/theme.h").matchAll(/COLOR_(\w+) = 0x(\w+)/g)];
  const properties = colors.map(([, name = "", rgb]) => `--${name.toLowerCase().replaceAll("_", "-")}:#${rgb}`);
  return `:root{${properties.join(";")}}${await bundleStyle("web/page/style.css")}`;
}

async function editorScript(): Promise<string> {
  const types: unknown = JSON.parse(execFileSync("lua5.4", ["tools/completions.lua"], { encoding: "utf8" }));
  const editor = { style: await bundleStyle("web/page/editor/style.css"), types };
  return bundle("web/page/editor/editor.ts", { editor: moduleOf(editor) }, { globalName: "lobEditor" });
}

/** Each with its first sentence, and the files beside it that it names. */
function examples(): Example[] {
  const names = readdirSync("scripts").sort();
  return names
    .filter((main) => main.endsWith(".lua"))
    .map((main) => {
      const text = read(`scripts/${main}`);
      const comment = /^(-- .*\n)*/.exec(text)?.[0].replace(/^-- /gm, "").replaceAll("\n", " ") ?? "";
      const used = names.filter((name) => name === main || text.includes(`"${name}"`));
      const files = Object.fromEntries(used.map((name) => [name, readFileSync(`scripts/${name}`, "base64")]));
      const summary = comment.replace(/\. .*/, ".").replaceAll("`", "");
      return { name: main.slice(0, -".lua".length), summary, scene: { main, options: [], files } };
    });
}

const packed = {
  worker: pack(await bundle("web/engine/worker.ts", { lob: read(`${BUILT}/engine/engine/lob.js`) })),
  wasm: pack(readFileSync(`${BUILT}/engine/engine/lob.wasm`)),
  plain: pack(font("DejaVuSans")),
  bold: pack(font("DejaVuSans-Bold")),
  mono: pack(font("DejaVuSansMono")),
  notices: pack(notices()),
};
const template = read("web/page/page.html");
const page = { template, style: pack(await pageStyle()), editor: pack(await editorScript()) };
const script = await bundle("web/page/main.ts", { packed: moduleOf(packed), page: moduleOf(page) }, { format: "esm" });
// After that, the `<script` in the template would keep the element from ending.
if (script.includes("<!--")) throw new Error("the page's script must not hold the start of an HTML comment");
const runtime = fillTemplate(template, script);
mkdirSync(`${BUILT}/site`, { recursive: true });
writeFileSync(`${BUILT}/site/runtime.html`, runtime);
writeFileSync(`${BUILT}/site/index.html`, runtime + jsonElement("lob-examples", examples()));
