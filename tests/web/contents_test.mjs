// What the lob command puts in a page is what the scene finds there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { browserTest, folderOf, lob, ROOT, SITE } from "./harness.mjs";
import { press } from "./visitor.mjs";

const NAME = "<!--<script> \"é'&.txt";
const TEXT = "</script><script>document.title = 'broken'</script>\u2028\0\r\n";
const TETRAHEDRON = "v 0 0 0\nv 0.1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

browserTest(
  "a page prints what the native run does, from its modules, files, models, params and input",
  async (visit) => {
    const folder = folderOf({
      "game/-my game.lua": `\uFEFFlocal speed = lob.param("speed", 1)\r
      print(speed, dofile("../common/up.lua"), require("parts.wheel"), math.random(1000), "</script>")
      print(("%q"):format(io.open([[${NAME}]], "rb"):read("a")):gsub("\\n", ""))
      print(("%a"):format(lob.mesh.load("model.dae"):volume()), lob.image("picture.png"):size())
      print(("%a"):format(lob.mesh.text { text = "Ωg" }:volume()))
      function lob.update()
        if lob.key.pressed("space") then print("space at", lob.tick()) end
        if lob.key.pressed("n") then print(io.open("levels/2.txt"):read("a")) end
      end`,
      "common/up.lua": "return 'up'",
      "game/parts/wheel.lua": "return 'wheel'",
      [`game/${NAME}`]: TEXT,
      "game/levels/2.txt": "level two",
      "game/picture.png": readFileSync(join(ROOT, "docs/pictures/gap.png")),
      "model.obj": TETRAHEDRON,
      "run.txt": "lob-input 1\n7 key space down\n",
    });
    execFileSync("assimp", ["export", "model.obj", "game/model.dae"], { cwd: folder });
    const words = ["--set", "speed=2.5", "--seed", "5", "--input", "run.txt", "--include", "game/levels"];
    const lines = lob(folder, "game/-my game.lua", ...words, "--out", "game.html")
      .stdout.trim()
      .split("\n");
    assert.match(lines[0], /^2.5\tup\twheel/);
    assert.equal(lines.at(-1), "space at\t7");
    assert.ok(statSync(join(SITE, "runtime.html")).size < 3e6);

    const opened = await visit(join(folder, "game.html"));
    await opened.printed(/space at/);
    assert.deepEqual(opened.lines, lines);
    await opened.titled(/^-my game.lua/);
    await press(opened.page, "n");
    await opened.printed(/^level two$/);
  },
);

browserTest("an included font has the characters that the page's own lack", async (visit) => {
  const folder = folderOf({
    "text.lua": 'print(lob.mesh.text { text = "語" }:counts(), (lob.mesh.text { text = "\\u{10fffd}" }:counts()))',
  });
  const font = execFileSync("fc-match", ["-f", "%{file}", "WenQuanYi Micro Hei"], { encoding: "utf8" });
  lob(folder, "text.lua", "--ticks", "0", "--out", "without.html");
  lob(folder, "text.lua", "--ticks", "0", "--include", font, "--out", "with.html");
  const counts = async (name) =>
    (await (await visit(join(folder, name))).printed(/^(\d+)\t(\d+)$/)).slice(1).map(Number);
  const [missing, box] = await counts("without.html");
  assert.equal(missing, box);
  assert.ok((await counts("with.html"))[0] > 4 * box);
});
