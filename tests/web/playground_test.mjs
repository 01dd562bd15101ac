// The playground: its examples, the visitor's files, and links.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { browserTest, DESKTOP, folderOf, fromWeb, lob, PHONE, ROOT, SITE, until } from "./harness.mjs";
import { append, button, choose, openDrawer, press, replaceAll, says, sceneIn, shows } from "./visitor.mjs";

const PLAYGROUND = join(SITE, "index.html");
const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

function contentsOf(source, length = source.length) {
  return `{"main":"a.lua","options":[],"files":[["a.lua",${length}]]}\n${source}`;
}

function fragmentOf(contents) {
  return `#lob1=${deflateSync(contents).toString("base64url")}`;
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.locator("#stage").dispatchEvent("dragover", { dataTransfer });
  await page.getByText("Drop a scene").dispatchEvent("drop", { dataTransfer });
}

async function copyLink(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy link").click();
  return new URL(await until(() => page.evaluate(() => navigator.clipboard.readText()))).hash;
}

browserTest("the menu has every example, and switching loses no edits", async (visit) => {
  const user = await visit(PLAYGROUND);
  const { page } = user;
  await page.locator(".cm-content", { hasText: "A pile of boxes" }).waitFor();
  await button(page, "Examples").click();
  const rows = await page.getByRole("menuitem").allInnerTexts();
  const listed = lob(ROOT, "examples").stdout.trimEnd().split("\n");
  assert.equal(listed.length, readdirSync(join(ROOT, "scripts")).filter((name) => name.endsWith(".lua")).length);
  assert.deepEqual(
    rows.slice(1),
    listed.map((line) => line.replace(/ +/, "\n").replaceAll("`", "")),
  );
  await page.getByRole("menuitem", { name: /^easing/ }).click();
  await user.titled(/^easing/);
  assert.equal(new URL(page.url()).hash, "#example=easing");

  await openDrawer(page);
  await replaceAll(page, "-- mine");
  await choose(page, "Examples", /^dot_product/);
  await page.locator(".cm-content", { hasText: "The dot product" }).waitFor();
  assert.ok(await button(page, "Edited").isHidden());
  const { files } = sceneIn((await user.download(() => choose(page, "Download", "Page"))).bytes);
  assert.deepEqual(files, new Map([["dot_product.lua", readFileSync(join(ROOT, "scripts/dot_product.lua"))]]));
  await page.goBack();
  await shows(page, "-- mine");
  await page.reload();
  await shows(page, "-- mine");
});

browserTest("a link carries the scene, in a format that stays", async (visit) => {
  const user = await visit(`${PLAYGROUND}#example=easing`, WITH_CLIPBOARD);
  const { page } = user;
  assert.equal(await copyLink(page), "#example=easing");
  await user.go(PLAYGROUND + fragmentOf(contentsOf('print("linked")')));
  await user.printed(/^linked$/);
  await openDrawer(page);
  await append(page, ' print("é")');
  const fragment = await copyLink(page);
  assert.match(fragment, /^#lob1=[\w-]+$/);
  const contents = `${inflateSync(Buffer.from(fragment.slice("#lob1=".length), "base64url"))}`;
  assert.equal(contents, contentsOf('print("linked") print("é")', 27));
  await (await visit(PLAYGROUND + fragment)).printed(/^é$/);

  await drop(page, { "noise.txt": randomBytes(50000).toString("hex") });
  await says(page, "Added noise.txt");
  await button(page, "Copy link").click();
  await says(page, "too large for a link");
});

browserTest("a bad link says what is wrong, and leaves a scene open", async (visit) => {
  const good = fragmentOf(contentsOf('print("linked") -- and some more'));
  const user = await visit(PLAYGROUND + good.slice(0, -9));
  const { page } = user;
  await says(page, "cut short or damaged");
  await user.titled(/^parabola_box/);
  await button(page, "Dismiss").click();
  await user.go(PLAYGROUND + good);
  await user.printed(/^linked$/);
  for (const [fragment, message] of [
    [good.replace(/.(?=.{3}$)/, (letter) => (letter === "A" ? "B" : "A")), "damaged"],
    ["#lob1=%%%", "damaged"],
    [fragmentOf(contentsOf("short", 9)), "damaged"],
    [fragmentOf('{"main":"b.lua","options":[],"files":[]}\n'), "damaged"],
    [fragmentOf(contentsOf(" ".repeat(8_000_000))), "too large"],
    [`#lob1=${"A".repeat(64001)}`, "too large"],
    ["#lob2=AAAA", "newer lob"],
    ["#example=constructor", "no example named “constructor”"],
  ]) {
    await user.go(PLAYGROUND + fragment);
    await says(page, message);
    await button(page, "Dismiss").click();
    assert.match(await page.title(), /^a\.lua/);
  }
});

browserTest("dropped files open as a scene, an asset, a recording or a model", async (visit) => {
  const user = await visit(PLAYGROUND + fragmentOf(contentsOf('print("ready")')));
  const { page } = user;
  await user.printed(/^ready$/);
  const game = `print(require "words", lob.mesh.load("part.obj"):area())
function lob.update() if lob.key.pressed("j") then print("jump " .. lob.tick()) end end`;
  await drop(page, { "words.lua": 'return "size"', "game.lua": game });
  await page.locator(".failure-message", { hasText: "part.obj" }).waitFor();
  await drop(page, { "part.obj": TRIANGLE });
  await user.printed(/^size\s0\.5$/);
  await drop(page, { "words.lua": 'return "area"' });
  await user.printed(/^reloaded words\.lua/);
  await drop(page, { "run.txt": "\ufefflob-input 2\r\n4 key j down\r\n" });
  await user.printed(/^jump 4$/);
  await page.reload();
  await user.printed(/^area\s0\.5$/);
  await user.printed(/^jump 4$/);

  await drop(page, { "thing.fbx": "" });
  await says(page, "cannot read thing.fbx");
  await drop(page, { "other.obj": TRIANGLE });
  await user.titled(/^other\.obj/);
  await choose(page, "Examples", /^game\.lua/);
  await user.printed(/^jump 4$/);
});

browserTest("a zip opens as a scene, with its folders", async (visit) => {
  const user = await visit(PLAYGROUND + fragmentOf(contentsOf('print("ready")')));
  await user.printed(/^ready$/);
  const files = {
    "game/scene/lib/tune.lua": 'return "tuned"',
    "game/scene/main.lua": 'print(require "lib.tune", dofile "../up.lua")',
    "game/up.lua": 'return "up"',
    "__MACOSX/game/._main.lua": "not Lua",
  };
  const entries = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  await button(user.page, "Examples").click();
  const [chooser] = await Promise.all([
    user.page.waitForEvent("filechooser"),
    user.page.getByRole("menuitem", { name: "Open files" }).click(),
  ]);
  await chooser.setFiles({
    name: "game.zip",
    mimeType: "application/zip",
    buffer: Buffer.from(fromWeb("fflate").zipSync(entries)),
  });
  await user.printed(/^tuned\tup$/);
});

browserTest("a phone starts with the drawer closed, picks files, and copies a link by hand", async (visit) => {
  const user = await visit(undefined, PHONE);
  const { page } = user;
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await user.go(`${PLAYGROUND}#example=easing`);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Examples", "Open files")]);
  await chooser.setFiles(join(folderOf({ "a.lua": 'print("picked")' }), "a.lua"));
  await user.printed(/^picked$/);
  assert.ok(await page.getByRole("complementary").isHidden());
  await button(page, "Copy link").tap();
  assert.equal(await page.getByRole("textbox", { name: "Link" }).inputValue(), page.url());
  await press(page, "Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
});
