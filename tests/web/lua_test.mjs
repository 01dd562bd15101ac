// The tests of tests/lua/, in the page's 32-bit build.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { browserTest, pageOf, ROOT } from "./harness.mjs";

const FOLDER = join(ROOT, "tests/lua");
const names = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith(".lua"));
const shared = names.filter((name) => !name.endsWith("_test.lua"));
const read = (name) => readFileSync(join(FOLDER, name), "utf8");

/** These run commands, or need Assimp or the repository's own files. */
const NATIVE_ONLY = ["mesh/load_save_test.lua", "scene/api_test.lua"];

for (const name of names.filter((name) => name.endsWith("_test.lua") && !NATIVE_ONLY.includes(name))) {
  browserTest(name, async (visit) => {
    const start = `local getenv = os.getenv
      os.getenv = function(name) return name == "TMPDIR" and "/tmp" or getenv(name) end
      dofile("${basename(name)}")`;
    const files = {
      "start.lua": start,
      [basename(name)]: read(name),
      ...Object.fromEntries(shared.map((n) => [n, read(n)])),
    };
    const opened = await visit(pageOf(files, ["--headless", "--ticks", "0"]));
    await opened.page.locator("#stage:is([data-state=exited], [data-state=crashed])").waitFor();
    assert.deepEqual(
      opened.lines.filter((line) => !/^(ok|1\.\.)/.test(line)),
      [],
    );
    assert.ok(opened.lines.length > 0, await opened.page.getByRole("alert").first().innerText());
  });
}
