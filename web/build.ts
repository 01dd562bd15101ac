// Bundles the page's code with what Meson has built, into build/web/site/. ./dev web runs it.

import { build, type BuildOptions, type Plugin } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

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

const packed = {
  worker: pack(await bundle("web/engine/worker.ts", { lob: read(`${BUILT}/engine/engine/lob.js`) })),
  wasm: pack(readFileSync(`${BUILT}/engine/engine/lob.wasm`)),
  plain: pack(font("DejaVuSans")),
  bold: pack(font("DejaVuSans-Bold")),
  mono: pack(font("DejaVuSansMono")),
  notices: pack(notices()),
};
const script = await bundle(
  "web/page/main.ts",
  { packed: `export default ${JSON.stringify(packed)}` },
  { format: "esm" },
);
const page = read("web/page/page.html").replace("<!-- script -->", () => `<script type="module">${script}</script>`);
mkdirSync(`${BUILT}/site`, { recursive: true });
writeFileSync(`${BUILT}/site/runtime.html`, page);
