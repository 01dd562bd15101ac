// The Code drawer, the edits that a page keeps, and its banners.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest, DESKTOP, pageOf, PHONE, SITE, until, Visit } from "./harness.mjs";
import { append, button, choose, openDrawer, press, replaceAll, says, sceneIn, shows } from "./visitor.mjs";

const counter = (word) => `local n = 0\nfunction lob.update() n = n + 1 print("${word} " .. n) end\n`;
const tab = (page, name) => page.getByRole("tab", { name });
const hasFocus = (locator) => until(() => locator.evaluate((element) => element.contains(document.activeElement)));
const hasClass = (locator, name) => locator.evaluate((element, name) => element.classList.contains(name), name);

browserTest("a save keeps the scene's state, and an error shows at its line until it is fixed", async (visit) => {
  const user = await visit(pageOf({ "a.lua": `require "b"\n${counter("old")}`, "b.lua": "local x = 1\n" }));
  const { page } = user;
  await user.printed(/^old 5$/);
  assert.equal(await page.locator(".cm-editor").count(), 0);
  await press(page, "Control+b");
  await hasFocus(page.locator(".cm-content"));
  await replaceAll(page, `require "b"\n${counter("new")}`);
  assert.ok(await hasClass(tab(page, "a.lua"), "unsaved"));
  await press(page, "Control+s");
  assert.ok(Number((await user.printed(/^new (\d+)$/))[1]) > 5);
  assert.ok(!(await hasClass(tab(page, "a.lua"), "unsaved")));

  await tab(page, "b.lua").click();
  await append(page, 'error("<b>oops</b>")\n');
  await button(page, "Save").click();
  assert.equal(await page.locator(".failure-message").textContent(), "<b>oops</b>");
  assert.equal(await page.locator(".failure-number").first().textContent(), "2");
  assert.ok(await hasClass(tab(page, "b.lua"), "failed"));
  await press(page, "Control+Home", "Enter");
  await tab(page, "a.lua").click();
  await press(page, "Control+z");
  await shows(page, `require "b"\n${counter("old")}`);
  await tab(page, "b.lua").click();
  assert.equal(await page.locator(".failure-line").textContent(), 'error("<b>oops</b>")');
  await press(page, "Control+End", "ArrowUp", "Control+/", "Control+s");
  await shows(page, '\nlocal x = 1\n-- error("<b>oops</b>")\n');
  await page.locator(".failure-message").waitFor({ state: "detached" });
  await press(page, "Control+f");
  await page.keyboard.type("oops");
  assert.equal(await page.locator(".cm-searchMatch").textContent(), "oops");
  await press(page, "Escape", "Escape");
  await hasFocus(page.locator("#stage"));
});

browserTest("completion knows lob's names through locals, and Lua's, and the file's", async (visit) => {
  const source = 'local gfx, world = lob.gfx, lob.world{ gravity = vec3(0, 1, 0) } -- (\nlocal zebra = "{"\n';
  const { page } = await visit(pageOf({ "a.lua": source }));
  await openDrawer(page);
  const first = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]");
  for (const [typed, offered] of [
    ["lob.mesh.icosp", /^icosphere\(options\?: IcosphereMeshOptions\) → Mesh$/],
    ["vec3.sph", /^spherical\(/],
    ["world:rayc", /^raycast\(/],
    ["world:body{}.velocity:norm", /^normalized\(\) → Vector$/],
    ["world:body{ radius = 1, boun", /^bounce: number$/],
    ["gfx.line(a, b, { wid", /^width: number$/],
    ["unknown:subd", /^subdivide of Mesh$/],
    ["math.flo", /^floor$/],
    ["repe", /^repeat$/],
    ["zeb", /^zebra$/],
    ["gfx.me", /^mesh\(mesh: Mesh, at\?: Placement, style\?: Style\)$/],
  ]) {
    await replaceAll(page, source + typed.slice(0, -1));
    await page.keyboard.type(typed.at(-1));
    await first.filter({ hasText: offered }).waitFor();
  }
  await says(page, "Draws a mesh's edges");
  await first.click();
  await page.keyboard.type("(m)\nif m then\nfor i = 1, 2 do\nending = 1\nend\nelse\nend\n");
  await shows(page, `${source}gfx.mesh(m)\nif m then\n  for i = 1, 2 do\n    ending = 1\n  end\nelse\nend\n`);
  assert.equal(
    await page
      .getByText("local")
      .first()
      .evaluate((e) => getComputedStyle(e).color),
    "rgb(196, 155, 255)",
  );
});

browserTest("sliders write into the text, around unsaved edits and the cursor", async (visit) => {
  const source = (a, b) => `local a = lob.param("a", ${a})\nlocal b = lob.param("b", ${b})\nprint("ready")\n`;
  const user = await visit(pageOf({ "a.lua": source(1, 2) }, ["--set", "a=12.5", "--set", "b=7"]));
  const { page } = user;
  await user.printed(/^ready$/);
  await openDrawer(page);
  await press(page, "ArrowDown", "End", "ArrowLeft", "5", "Control+Home");
  await page.keyboard.insertText("-- top\n");
  await append(page, "-- end");
  await press(page, "Escape", "Control+s");
  await shows(page, `-- top\n${source(12.5, 25)}-- end`);
  await says(page, "your unsaved text stays");
  await press(page, "Control+b", "!");
  await shows(page, `-- top\n${source(12.5, 25)}-- end!`);
  await press(page, "Control+z", "Control+z", "Control+z");
  await shows(page, `-- top\n${source(1, 25)}`);
});

browserTest("a slider's writing that crosses a save loses neither", async (visit) => {
  const source = (a) => `local a = lob.param("a", ${a})\nprint("ready")\n`;
  const user = await visit(pageOf({ "a.lua": source(1) }, ["--set", "a=5"]));
  const { page } = user;
  await user.printed(/^ready$/);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const post = postMessage;
    globalThis.postMessage = (message) =>
      message.kind === "rewritten" ? (globalThis.deliver = () => post(message)) : post(message);
  });
  await press(page, "Control+s");
  await until(() => worker.evaluate(() => "deliver" in globalThis));
  await openDrawer(page);
  await append(page, "-- mine");
  await press(page, "Control+s");
  await worker.evaluate(() => globalThis.deliver());
  await shows(page, `${source(5)}-- mine`);
  assert.ok(await hasClass(tab(page, "a.lua"), "unsaved"));
});

browserTest("two tabs share their edits", async (visit) => {
  const path = pageOf({ "a.lua": 'print("one")\n' });
  const first = await visit(path);
  const second = await new Visit(await first.page.context().newPage()).go(path);
  await second.printed(/^one$/);
  await openDrawer(second.page);
  await openDrawer(first.page);
  await replaceAll(first.page, 'print("two")\n');
  await press(first.page, "Control+s");
  await second.printed(/^reloaded a\.lua/);
  await append(second.page, "-- more");
  await shows(first.page, 'print("two")\n-- more');
  assert.deepEqual(second.faults, []);
});

browserTest("editing keeps line ends and marks, and never touches other bytes", async (visit) => {
  const files = {
    "a.lua": "\ufefflocal a = 1\r\nlocal b = 'é'\r\n",
    "mixed.lua": "-- 1\n-- 2\r\n-- 3\r\r\n-- 4\n",
    "latin.lua": Buffer.from("-- caf\xe9\n", "latin1"),
    "image.png": Buffer.from([0x89, 0, 0xff]),
    ["__proto__"]: "text\r\n",
    "</script><img src=x>.lua": "",
  };
  const user = await visit(pageOf(files));
  const { page } = user;
  await openDrawer(page);
  const names = ["a.lua", "mixed.lua", "latin.lua", "</script><img src=x>.lua", "__proto__"];
  assert.deepEqual(await page.getByRole("tab").allTextContents(), names);
  await append(page, "local c\n");
  await tab(page, "mixed.lua").click();
  await page.keyboard.insertText("-- 0\n");
  await append(page, "-- 5");
  await tab(page, "latin.lua").click();
  await says(page, "not UTF-8");
  await press(page, "x", "Delete", "Control+s");
  await tab(page, "__proto__").click();
  await press(page, "x", "Backspace");
  const { bytes } = await user.download(() => choose(page, "Download", "Page with your edits"));
  const edited = { ...files, "a.lua": `${files["a.lua"]}local c\r\n`, "mixed.lua": `-- 0\n${files["mixed.lua"]}-- 5` };
  assert.deepEqual(sceneIn(bytes).files, new Map(Object.entries(edited).map(([k, v]) => [k, Buffer.from(v)])));
});

browserTest("edits survive a refresh, belong to one scene, and can be reverted", async (visit) => {
  const path = pageOf({ "a.lua": 'print("one")\n', "b.lua": "-- untouched\n" });
  const user = await visit(path);
  const { page } = user;
  await user.printed(/^one$/);
  await openDrawer(page);
  await replaceAll(page, 'print("two")\n');
  await press(page, "Control+s");
  await user.printed(/^reloaded a\.lua/);
  await append(page, "unfinished(");
  assert.equal(await page.evaluate(() => localStorage.length), 1);

  await user.go(pageOf({ "a.lua": 'print("One")\n', "b.lua": "-- untouched\n" }));
  await user.printed(/^One$/);
  assert.ok(await button(page, "Edited").isHidden());

  await user.go(path);
  await user.printed(/^two$/);
  await openDrawer(page);
  await button(page, "Edited").click();
  await press(page, "Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await shows(page, 'print("two")\nunfinished(');
  await choose(page, "Menu", "Revert edits");
  await button(page, "Revert").click();
  await user.printed(/^one$/);
  await shows(page, 'print("one")\n');
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await press(page, "Control+b", "Control+z");
  await shows(page, 'print("two")\nunfinished(');
});

browserTest("full storage is reported once, and editing goes on", async (visit) => {
  const user = await visit(pageOf({ "a.lua": counter("old") }));
  const { page } = user;
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await openDrawer(page);
  await replaceAll(page, counter("new"));
  await says(page, "storage is full");
  await button(page, "Dismiss").click();
  await press(page, "Control+s");
  await user.printed(/^new \d+$/);
  assert.equal(await page.getByText("storage is full").count(), 0);
});

browserTest("refused storage is reported, and a crash gets a banner", async (visit) => {
  const user = await visit();
  const { page } = user;
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  await user.go(pageOf({ "a.lua": 'print("one")' }));
  await user.printed(/^one$/);
  await page.workers()[0].evaluate(() => {
    globalThis.requestAnimationFrame = () => {
      throw new Error("no more frames");
    };
  });
  await says(page, /lob has crashed.*no more frames/);
  await openDrawer(page);
  await replaceAll(page, 'print("two")');
  await says(page, "storage is turned off");
  await press(page, "Control+s");
  await user.printed(/^two$/);
  assert.ok(await page.locator(".banner").isHidden());
});

browserTest("a run that cannot start says why", async (visit) => {
  const user = await visit(pageOf({ "a.lua": "", "a.lua/b.lua": "" }));
  await says(user.page, /lob has crashed.*cannot make a file named a\.lua\/b\.lua/);
  await user.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, transferred) {
      post.call(this, { ...message, wasm: message.wasm?.slice(0, 9999) }, transferred);
    };
  });
  await user.go(pageOf({ "a.lua": "" }));
  await says(user.page, /lob has crashed.*CompileError/);
  user.faults.length = 0; // Emscripten logs it too
});

browserTest("a line of any length is cut short", async (visit) => {
  const scene = 'local part = ("x"):rep(1e6) for _ = 1, 130 do io.write(part) end print("\\né")';
  const user = await visit(pageOf({ "a.lua": scene }, ["--ticks", "0", "--headless"]));
  await user.printed(/^é$/);
  assert.deepEqual(user.lines, [`${"x".repeat(1000)}…`, "é"]);
});

browserTest("a stored edit that hangs can be stopped and mended", async (visit) => {
  const user = await visit(pageOf({ "a.lua": 'print("ready")\n' }, ["--timeout", "0"]));
  const { page } = user;
  await openDrawer(page);
  await replaceAll(page, "while true do end");
  await press(page, "Control+s");
  await page.reload();
  await button(page, "Stop").click();
  await button(page, "Run again").waitFor();
  await openDrawer(page);
  await replaceAll(page, 'io.stderr:write("no luck\\n") function lob.update() lob.quit(3) end');
  await press(page, "Control+s");
  await page
    .getByRole("alert")
    .filter({ hasText: /status 3no luck/ })
    .waitFor();
  await user.printed(/^no luck$/);
  await button(page, "Run again").click();
  await user.printed(/^no luck$/);
});

browserTest("the output keeps its last lines, and the keyboard works the menu and the edge", async (visit) => {
  const user = await visit(pageOf({ "a.lua": 'for i = 1, 600 do print("<i>" .. i) end print(("x"):rep(5000))' }));
  const { page } = user;
  await user.printed(/^xxx/);
  await openDrawer(page);
  await button(page, "Output").click();
  const lines = (await page.getByRole("log").textContent()).trimEnd().split("\n");
  assert.deepEqual([lines.length, lines[0], lines.at(-1).length], [500, "<i>102", 1001]);

  const width = async () => (await page.locator("#stage").boundingBox()).width;
  const edge = await page.getByRole("separator").boundingBox();
  await page.mouse.move(edge.x + 2, 300);
  await page.mouse.down();
  await page.mouse.move(DESKTOP.viewport.width / 2, 300);
  await page.mouse.up();
  assert.equal(await width(), DESKTOP.viewport.width / 2);
  await page.getByRole("separator").press("ArrowRight");
  assert.ok((await width()) > DESKTOP.viewport.width / 2);

  await press(page, "F10", "ArrowDown", "Enter");
  await user.printed(/^<i>1$/);
  await hasFocus(page.locator("#stage"));
  await press(page, "F10", "l", "Enter");
  const notices = await page.getByRole("dialog").textContent();
  for (const name of ["@codemirror/view", "@lezer/common", "style-mod", "fflate", "diff", "Lua"])
    assert.ok(notices.includes(`${name}\n=`), name);
});

browserTest("on a phone the drawer shares the height, with targets for a finger", async (visit) => {
  const { page } = await visit(pageOf({ [`${"long_".repeat(20)}.lua`]: counter("n") }), PHONE);
  await button(page, "Code").tap();
  await page.locator(".cm-content").tap();
  await press(page, "Space");
  for (const height of [PHONE.viewport.height, 480]) {
    await page.setViewportSize({ width: PHONE.viewport.width, height });
    const boxOf = (selector) => page.locator(selector).boundingBox();
    await until(async () => (await boxOf(".workspace")).height === height);
    const [stage, drawer] = [await boxOf("#stage"), await boxOf(".drawer")];
    assert.deepEqual([stage.width, drawer.width], [PHONE.viewport.width, PHONE.viewport.width]);
    assert.ok(stage.height > 150 && Math.abs(stage.y + stage.height - drawer.y) < 0.1);
    assert.ok(Math.abs(drawer.y + drawer.height - height) < 0.1);
  }
  for (const name of ["Edited", "Code", "Download", "Menu"]) {
    const { x, width, height } = await button(page, name).boundingBox();
    assert.ok(width >= 44 && height >= 44 && x + width <= PHONE.viewport.width, name);
  }
  await button(page, "Undo").tap();
  await button(page, "Edited").waitFor({ state: "hidden" });
});

browserTest("a page that cannot run says why", async (visit) => {
  const path = pageOf({ "a.lua": "" });
  const withoutScripts = await visit(path, { javaScriptEnabled: false });
  assert.match(await withoutScripts.page.locator("p:visible").textContent(), /needs JavaScript/);
  const user = await visit(join(SITE, "runtime.html"));
  await says(user.page, "no scene in it");
  for (const [whole, end] of [
    [path, -20],
    [path, 1e6],
    [join(SITE, "index.html"), -20],
  ]) {
    writeFileSync(`${path}.cut.html`, readFileSync(whole).subarray(0, end));
    await user.go(`${path}.cut.html`);
    await says(user.page, "cut short");
  }
  await user.page.addInitScript(() => delete window.OffscreenCanvas);
  await user.go(path);
  await says(user.page, "lacks OffscreenCanvas");
});
