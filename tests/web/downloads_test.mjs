// The Download menu.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest, folderOf, fromWeb, lob, pageOf, until } from "./harness.mjs";
import { append, choose, openDrawer, press, replaceAll, RUNTIME, says, sceneIn } from "./visitor.mjs";

const { unzipSync } = fromWeb("fflate");

function textsIn(zip) {
  return Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, `${Buffer.from(bytes)}`]));
}

browserTest("a downloaded page is the runtime and the edited scene, in every generation", async (visit) => {
  const path = pageOf({ "game.lua": 'print("first")', "</script>.txt": "<!--" }, ["--seed", "7"]);
  const user = await visit(path);
  const { page } = user;
  const download = (item) => user.download(() => choose(page, "Download", item));
  await openDrawer(page);
  assert.ok((await download("Page")).bytes.equals(readFileSync(path)));

  const source = 'print("</script> " .. io.open("</script>.txt"):read("a"))';
  await openDrawer(page);
  await replaceAll(page, source);
  const second = await download("Page with your edits");
  assert.equal(second.name, "game.html");
  const { main, options, files } = sceneIn(second.bytes);
  assert.deepEqual([main, options, `${files.get("game.lua")}`], ["game.lua", ["--seed", "7"], source]);

  await user.go(second.path);
  await user.printed(/^<\/script> <!--$/);
  assert.ok((await download("Page")).bytes.equals(second.bytes));
  assert.ok(RUNTIME.length < 3_000_000 && !RUNTIME.includes("A pile of boxes"));
});

browserTest("a zip unpacks into one folder, where the scene still finds its files", async (visit) => {
  const source = 'print(dofile("../lib/a.lua") .. require "parts.b")';
  const files = { "game.lua": source, "../lib/a.lua": 'return "a"', "parts/b.lua": 'return "b"' };
  const user = await visit(pageOf({ ...files, ["__proto__"]: "p", "/data/c.txt": "c", "..\\d.txt": "d" }));
  await user.printed(/^ab$/);
  const zip = await user.download(() => choose(user.page, "Download", "as a zip"));
  assert.equal(zip.name, "game.zip");
  assert.deepEqual(textsIn(zip.bytes), {
    "game/scene/game.lua": source,
    "game/lib/a.lua": 'return "a"',
    "game/scene/parts/b.lua": 'return "b"',
    "game/scene/__proto__": "p",
    "game/absolute/data/c.txt": "c",
    "game/scene/.._d.txt": "d",
  });
  assert.equal(lob(folderOf(textsIn(zip.bytes)), "game/scene/game.lua", "--headless", "--ticks", "0").stdout, "ab\n");
});

browserTest("no name is mistaken for one of the page's own folders", async (visit) => {
  const names = ["a.txt", "../scene/a.txt", "/tmp/saving", "../absolute/tmp/saving"];
  const source = `for _, name in ipairs { "${names.join('", "')}" } do print(io.open(name):read("a")) end`;
  const user = await visit(pageOf({ "game.lua": source, ...Object.fromEntries(names.map((name) => [name, name])) }));
  await until(() => user.lines.length >= names.length);
  assert.deepEqual(user.lines, names);
  const zip = await user.download(() => choose(user.page, "Download", "as a zip"));
  assert.deepEqual(textsIn(zip.bytes), {
    "game/scene_/game.lua": source,
    "game/scene_/a.txt": names[0],
    "game/scene/a.txt": names[1],
    "game/absolute_/tmp/saving": names[2],
    "game/absolute/tmp/saving": names[3],
  });
});

browserTest("the Lua file, pictures, data, the recording and the scene's own files download", async (visit) => {
  const source = `function lob.update()
  lob.plot("twice", 2 * lob.tick())
  if lob.key.pressed("w") then
    for _, name in ipairs{ "a.txt", "b.txt" } do io.open(name, "w"):write(name):close() end
    print("wrote at " .. lob.tick())
  end
  if lob.tick() == 3 then print("ready") end
end\n`;
  const user = await visit(pageOf({ "game.lua": source }));
  const { page } = user;
  const download = (item) => user.download(() => choose(page, "Download", item));
  await user.printed(/^ready$/);
  await choose(page, "Download", "Files that the scene wrote");
  await says(page, "has written no files");
  await press(page, "w");
  const [wrote] = await user.printed(/^wrote at \d+$/);

  const picture = await download("Picture");
  assert.deepEqual([picture.name, `${picture.bytes.subarray(1, 4)}`], ["game-001.png", "PNG"]);
  const recording = await download("Recording");
  const played = lob(folderOf({ "game.lua": source }), "game.lua", "--headless", "--input", recording.path);
  assert.equal(played.stdout, `ready\n${wrote}\n`);

  const table = page.waitForEvent("download", (file) => file.suggestedFilename().endsWith(".csv"));
  assert.match(`${(await download("SVG and CSV")).bytes}`, /<svg/);
  assert.match(readFileSync(await (await table).path(), "utf8"), /^3,[\d.]+,6\r?$/m);

  const written = await download("Files that the scene wrote");
  assert.deepEqual(textsIn(written.bytes), { "game-output/a.txt": "a.txt", "game-output/b.txt": "b.txt" });

  await openDrawer(page);
  await append(page, "-- unsaved");
  const file = await download("Lua file");
  assert.deepEqual([file.name, `${file.bytes}`], ["game.lua", `${source}-- unsaved`]);
});
