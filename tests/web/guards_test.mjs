// A script that runs away gets the window's usual error, and the page goes on.
import assert from "node:assert/strict";
import { browserTest, pageOf } from "./harness.mjs";
import { openDrawer, press, replaceAll } from "./visitor.mjs";

const sceneWith = (statement, timeout) => `local count = 0 lob.config { timeout = ${timeout} }
function lob.update()
  count = count + 1
  if count == 3 then ${statement} end
  if count == 4 then print("went on to", lob.tick()) end
end`;

const TIMED_OUT = /^stuck.lua:4: .*0.2 s/;
const RUNAWAYS = [
  ["while true do end", TIMED_OUT],
  ["for _ = 1, math.huge do pcall(function() ::again:: goto again end) end", TIMED_OUT],
  ["local function again() return again() end again()", TIMED_OUT],
  ["for _ in rawlen, '' do end", TIMED_OUT],
  ["coroutine.wrap(function() repeat until false end)()", TIMED_OUT],
  ["setmetatable({}, { __gc = function() while true do end end }) collectgarbage()", TIMED_OUT],
  ["string.find(('a'):rep(99), ('a*'):rep(30) .. 'b')", TIMED_OUT],
  ["string.rep('', 1 << 60)", TIMED_OUT],
  [
    "local w = lob.world() for _ = 1, 999 do w:body { radius = 1, position = lob.random_direction() } end w:step(8e4)",
    TIMED_OUT,
  ],
  [
    "while true do lob.aim { from = vec3(), to = vec3(1e5), speed = 1e6, quadratic_drag = 1e3, wind = vec3(9) } end",
    TIMED_OUT,
  ],
  ["table.move({}, 1, 1 << 60, 2)", TIMED_OUT],
  ["while true do lob.mesh.sphere():subdivide(2) end", TIMED_OUT],
  ["local all = {} for i = 1, 1e9 do all[i] = ('x'):rep(1e6) .. i end", /^stuck.lua:4: .*more than 16 MB/],
  ["local function deeper() return 1 + deeper() end deeper()", /^stuck.lua:4: .*(stack overflow|more than 16 MB)/],
  ["local function deeper() ('a'):gsub('a', deeper) end deeper()", /^stuck.lua:4: .*stack overflow/],
];

browserTest("each kind of runaway is stopped at its line, and a fix goes on from the tick before", async (visit) => {
  const opened = await visit(pageOf({ "stuck.lua": "" }, ["--memory", "16", "--reload", "restart"]));
  const { page } = opened;
  await openDrawer(page);
  for (const [statement, message] of RUNAWAYS) {
    await replaceAll(page, sceneWith(statement, message === TIMED_OUT ? 0.2 : 0));
    await press(page, "Control+s");
    await opened.printed(message);
    await opened.titled(/\(error\)/);
  }
  await replaceAll(page, sceneWith("", 0));
  await press(page, "Control+s");
  await opened.printed(/went on to\t4/);
});

browserTest("the heap grows with use, up to the page's limit", async (visit) => {
  const scene = `local all = {}
    print("ready")
    function lob.update()
      if lob.key.pressed("a") then for i = 1, 1e9 do all[i] = ("x"):rep(1 << 24) end end
      if lob.key.pressed("b") then print("holds", #all) end
    end`;
  const opened = await visit(pageOf({ "full.lua": scene }, ["--timeout", "0"]));
  await opened.printed(/ready/);
  const megabytes = await opened.memoryMegabytes();
  assert.ok(megabytes < 150, `${megabytes} MB`);
  await press(opened.page, "a");
  await opened.printed(/^full.lua:4: the scene needs more than 512 MB/);
  assert.ok((await opened.memoryMegabytes()) > 500);
  await press(opened.page, "Control+Backspace");
  await opened.printed(/ready/);
  await press(opened.page, "b");
  await opened.printed(/holds\t0/);
});

browserTest("a loop whose few steps copy long strings is stopped as promptly as any", async (visit) => {
  const scene = `local long = ("x"):rep(1e4):rep(4e3)
    for _ = 1, 1e5 do end
    for _ = 1, 1000 do local _ = long .. long end
    print("copied 80 GB")`;
  const opened = await visit(pageOf({ "slow.lua": scene }, ["--timeout", "0.5"]));
  const [outcome] = await opened.printed(/still running|copied/);
  assert.equal(outcome, "still running");
});

browserTest("the snapshots of a long run stay within a page's memory", async (visit) => {
  // Each tick changes a megabyte, and is slow enough to earn a snapshot. The budget is full long before the end.
  const scene = `local numbers = {}
    function lob.update()
      for i = 1, 1 << 17 do numbers[i] = math.random() end
      local done = os.clock() + 0.02
      repeat until os.clock() > done
      if lob.tick() == 400 then print("ran") end
    end`;
  const opened = await visit(pageOf({ "long.lua": scene }));
  await opened.printed(/ran/);
  const megabytes = await opened.memoryMegabytes();
  assert.ok(megabytes < 150, `${megabytes} MB`);
});
