-- The questions of a live session: through snapshots, edits and undo.
local check, driver, gap = require "check", require "driver", require "gap_scene"
local test, equal = check.test, check.equal

local function play_gap(press)
  assert(driver.start(gap.text))
  driver.advance(press - 1)
  driver.key("space", true)
  driver.advance(5)
  driver.key("space", false)
  driver.advance(120 - press - 4)
  driver.pause(true)
end

local FALLING = [[
local G <const> = 10
local world = lob.world { gravity = vec3(0, -lob.param("gravity", G, 1, 20), 0) }
local ball = world:body { position = vec3(0, 1000, 0) }
local held = { ball }
local function height() return ball.position.y end
count = 0
function bump() count = count + 1 print("bumped") return count + math.random() end
function lob.update(dt) world:step(dt) lob.plot("time", lob.time()) print("tick", lob.tick()) end
]]

test("an expression sees locals that only the top level uses, also after a kept save and a slider", function()
  assert(driver.start(FALLING))
  driver.advance(60)
  check.contains(driver.edit("count = 0", "count = 0 local added = 7"), "kept state")
  driver.slide("gravity", 20)
  driver.advance(60)
  for _, expression in ipairs { "ball.position.y", "held[1].position.y", "height()" } do
    check.near(tonumber((driver.value(expression))), 1000 - 5 - 10 - 10, 1e-9, expression)
  end
  equal(driver.value("G + added"), "17")
end)

test("such a local still refers to its entry of a long list after a kept save", function()
  assert(driver.start([[
    local cells, step = {}, 1
    for i = 1, 500 do cells[i] = { count = 0 } end
    local ninth, held = cells[9], { cells[9] }
    function lob.update() cells[9].count = cells[9].count + step end]]))
  driver.advance(2)
  check.contains(driver.edit("{}, 1", "{}, 10"), "kept state")
  driver.advance(1)
  equal(driver.value("ninth.count + held[1].count"), "24")
end)

test("a module's locals are seen, and a name that two have must say whose it is", function()
  assert(driver.start {
    ["scene.lua"] = "local a, b, shadowed = require 'a', require 'b', 1 "
      .. "function lob.update() a.step() dofile 'c.lua' end",
    ["a.lua"] = "local speed, only, shadowed = 1, 0, 2\n"
      .. "return setmetatable({ step = function() only = only + 1 end }, {})",
    ["b.lua"] = "local speed = 2 -- no line end", ["c.lua"] = "local late = lob.tick()",
  })
  driver.advance(3)
  equal(driver.value("only + shadowed * 10 + late * 100"), "313")
  check.contains(select(2, driver.value("speed")),
    [['speed' is a local of both a.lua and b.lua; write locals["a.lua"].speed]])
  equal(driver.value([[locals["a.lua"].speed + locals["b.lua"].speed + locals["a.lua"].shadowed]]), "5")
  check.contains(select(2, driver.value("shadowd")), "did you mean 'shadowed'")
end)

test("keeping locals changes no file's meaning, lines or errors", function()
  local many = "local a0" .. (", b"):rep(199) .. " = 5\n"
  for text, wanted in pairs {
    [many .. "x = a0"] = 5, ["local a = ...\nx = a == nil and 1"] = 1, ["x = 2 goto done\nlocal a = 1\n::done::"] = 2,
    ["local _ENV = { x = 1, G = _G }\nG.x = 3"] = 3,
    ["local a <close> = nil\nx = debug.getinfo(1).currentline return"] = 2,
  } do
    assert(driver.start(text))
    equal(driver.eval("x"), wanted, text)
  end
  equal(driver.start("local a = 1\nend, function()\n"), false)
  equal(driver.status().line, 2)
end)

test("a pin has its whole past and its future, and follows an edit and an undo", function()
  assert(driver.start(FALLING))
  driver.advance(600)
  driver.pause(true)
  driver.look_ahead(60)
  driver.pin("ball.position.y")
  driver.pin("ball")
  for tick = 0, 660 do check.near(driver.sample("ball.position.y", tick), 1000 - 5 * (tick / 60) ^ 2, 1e-9) end
  check.near(select(2, driver.sample("ball", 300)), 875, 1e-9)

  driver.seek(60)
  driver.slide("gravity", 20)
  driver.look_ahead(60)
  driver.pin()
  check.near(driver.sample("ball.position.y", 30), 1000 - 1.25, 1e-9)
  check.near(driver.sample("ball.position.y", 120), 1000 - 5 - 10 - 10, 1e-9)
  equal(driver.sample("ball.position.y", 121), nil)
  assert(driver.undo())
  driver.pin()
  check.near(driver.sample("ball.position.y", 120), 1000 - 20, 1e-9)
  driver.unpin_all()
  equal(table.concat(driver.series()), "time")
end)

test("a pin's side effects are undone at every tick, and one that never ends is dropped", function()
  assert(driver.start(FALLING, { timeout = 0.3 }))
  driver.advance(20)
  driver.pin("bump() // 1")
  for tick = 0, 20 do equal(driver.sample("bump() // 1", tick), 1) end
  if not os.getenv("LOB_BUILD"):find("tsan") then
    check.contains(driver.pin("(function() while true do end end)()"), "still running")
  end
  driver.unpin_all()
  equal(driver.eval("count"), 0)
end)

test("when finds the first tick, and tells a misspelt name from a condition that never holds", function()
  assert(driver.start(FALLING))
  driver.advance(200)
  equal(select(2, driver.when("ball.position.y < 1000 - 5 * 2.51 ^ 2")), 151)
  equal(select(2, driver.when("count == 0")), 0)
  local problem, tick = driver.when("ball.position.y < 0")
  equal(problem, nil)
  equal(tick, -1)
  check.contains(driver.when("bal.position.y < 0"), "did you mean 'ball'")
end)

test("why goes back through snapshots, to a line or to an edit", function()
  assert(driver.start([[
local limit, level, spot = lob.param("limit", 1, 0, 9), 0, { x = 0 }
function lob.update()
  if lob.tick() == 7 then level = limit end
  for i = 1, 20000 do spot.x = i % 2 end
end]]))
  driver.advance(100)
  driver.slide("limit", 2)
  driver.advance(200)
  local answer, source = driver.why("level")
  check.contains(answer, "7 scene.lua:3 0 -> ")
  equal(source, "if lob.tick() == 7 then level = limit end")
  equal(driver.why("spot"), "0 set-up { x = 0 }")
  equal(driver.why("lob.tick() > 250"), "251 the input or the time false -> true")

  assert(driver.start(FALLING))
  driver.advance(30)
  driver.slide("gravity", 20)
  driver.advance(30)
  equal(driver.why("world.gravity.y"), "30 a slider or a save -10 -> -20")
end)

test("why quotes the line as it was, after a save has moved it", function()
  assert(driver.start("hp = 5\nfunction lob.update()\n  if lob.tick() == 20 then hp = 3 end\nend"))
  driver.advance(30)
  driver.edit("hp = 5", "-- a\n-- b\n-- c\nhp = 5")
  driver.advance(5)
  equal(table.concat({ driver.why("hp") }, ": "), "20 scene.lua:3 5 -> 3: if lob.tick() == 20 then hp = 3 end")
end)

test("why narrows a long tick to its line, though each reading is slow", function()
  assert(driver.start([[
local list = {}
for i = 1, 50000 do list[i] = i end
function get() return list end
function lob.update()
  for i = 1, #list do
    if i == 31234 and lob.tick() == 2 then
      list[i] = 0
    end
  end
end]]))
  driver.advance(3)
  check.contains(driver.why("list"), "2 scene.lua:7 ")
  check.contains(driver.why("get()[31234]"), "2 scene.lua:7 31234 -> 0")
end)

test("a fan has the future of each of 15 values across the slider", function()
  play_gap(42)
  driver.seek(30)
  local count, least, most = 0, math.huge, 0
  for height, y in pairs(driver.fan("height", 40)) do
    check.near(y, gap.height_at(2, 42, height), 1e-9)
    count, least, most = count + 1, math.min(least, height), math.max(most, height)
  end
  equal(("%d from %g to %g"):format(count, least, most), "15 from 0 to 4")
end)

test("a fan replays where the slider would", function()
  assert(driver.start([[
local y = lob.param("start", 1, 0, 14)
function lob.update() y = y + 1 lob.trace("y", vec2(0, y)) end]]))
  driver.advance(50)
  for start, y in pairs(driver.fan("start", 10)) do equal(y, start + 60) end
  driver.slide("start", 5)
  check.contains(driver.status().report, "replayed")
end)

test("a fan and a drag notice stale state that only a far value brings", function()
  assert(driver.start([[
local size, things = math.floor(lob.param("size", 1.2, 1, 5)), {}
function lob.update()
  if lob.tick() == 5 then things[1] = { radius = size } end
  lob.trace("radius", vec2(0, things[1] and things[1].radius or 0))
end]]))
  driver.advance(20)
  driver.pause(true)
  for size, radius in pairs(driver.fan("size", 10)) do equal(radius, math.floor(size)) end
  for _, size in ipairs { 1.3, 1.4, 4.6 } do driver.slide("size", size, true) end
  driver.slide("size", 4.6)
  equal(driver.value("things[1].radius"), "4")
  check.contains(driver.status().report, "set size: replayed 20 ticks")
end)

test("dragging a trail finds the angle through a point, on the branch that was held", function()
  assert(driver.start([[
local velocity = vec2.polar(10, math.rad(lob.param("angle", 45, 0, 90)))
lob.camera:set { position = vec3(5, 2, 10), target = vec3(5, 2, 0), ortho = 12 }
function lob.update() lob.trace("ball", velocity * lob.time() - vec2(0, 5 * lob.time() ^ 2)) end]]))
  -- tan(angle) = (v^2 -+ sqrt(v^4 - g (g x^2 + 2 y v^2))) / (g x)
  local root = math.sqrt(1e4 - 10 * (10 * 36 + 2 * 1 * 100))
  check.near(driver.aim("angle", 180, "ball", 42, 6, 1), math.deg(math.atan((100 - root) / 60)), 0.1)
  check.near(driver.aim("angle", 180, "ball", 100, 6, 1), math.deg(math.atan((100 + root) / 60)), 0.1)
  equal(driver.aim("angle", 180, "ball", 60, 0, 8), 90, "out of reach, it comes as near as it can")
end)

test("the slack over a gap is its closed form, with arcs that miss on both sides", function()
  play_gap(42)
  local first, last, arcs = driver.slack(42)
  equal(first .. " " .. last, table.concat({ gap.slack(2) }, " "))
  for shift = first - 42 - 3, last - 42 + 3 do
    if shift ~= 0 then equal(arcs[shift], shift >= first - 42 and shift <= last - 42, "shift " .. shift) end
  end
end)

test("a press that is moved before an edit takes the edit with it", function()
  play_gap(42)
  driver.seek(41)
  driver.slide("height", 3)
  driver.look_ahead(180)
  local first, last = driver.slack(42)
  equal(first .. " " .. last, table.concat({ gap.slack(3) }, " "))

  -- Here the height is used at the press, and a lower one from tick 41 on leaves no earlier tick that lands.
  assert(driver.start([[
local height = lob.param("height", 3, 0, 4)
function lob.update()
  if lob.key.pressed("space") then lands = lob.tick() >= 100 - 30 * height and lob.tick() <= 48 end
  if lands and lob.tick() == 60 then lob.mark("landed") end
end]]))
  driver.advance(41)
  driver.slide("height", 2)
  driver.key("space", true)
  driver.advance(30)
  equal(table.concat({ driver.slack(42) }, " ", 1, 2), "40 48")
end)

test("a recording's changes of params hold through a rewind, replay and undo, until the user takes over", function()
  assert(driver.start {
    ["scene.lua"] = "local k = lob.param('k', 1, 0, 9) x = 0 function lob.update() x = x + k end",
    ["run.txt"] = "lob-input 2\nlength 100\n60 param k 5 default 1",
  })
  local function play_to_70()
    driver.advance(70 - driver.status().tick)
    return driver.eval("x")
  end
  equal(play_to_70(), 110)
  driver.seek(10)
  equal(play_to_70(), 110)
  driver.reload("replay")
  equal(driver.eval("x"), 110)
  driver.seek(10)
  driver.edit("x = 0", "x = 0 y = 1")
  equal(play_to_70(), 110)
  driver.seek(10)
  driver.key("space", true)
  equal(play_to_70(), 70)
  assert(driver.undo())
  equal(play_to_70(), 110)
end)

test("the tree has every variable, and lights those that the shown tick changed", function()
  assert(driver.start(FALLING))
  driver.advance(90)
  driver.seek(60)
  equal(table.concat(driver.tree("held"), "\n"), [[
(scene.lua)
G = 10
world = world*
ball = body*
held = { body }
held[1] = body*
(globals)
count = 0
(lob)
lob.camera = camera]])
  local rows = table.concat(driver.tree("world", "objects(world)", "ball", "ball.velocity"), "\n")
  check.contains(rows, "\nobjects(world)[1] = body*\n")
  check.contains(rows, "\nball.velocity.x = 0\nball.velocity.y = -10*\n")
  equal(driver.printed(), "tick\t60\n")
end)

test("large tables, cycles and odd strings give short rows whose paths are expressions", function()
  assert(driver.start([[
big, wide, odd = {}, {}, { ["a b"] = "\0\255\n" .. ("y"):rep(1e6), [true] = 1, [{}] = 2, [1.5] = 3, ["end"] = 4 }
for i = 1, 100000 do big[i], wide["k" .. i] = i, i end
odd.me, big.name = odd, "big"
trap = setmetatable({ 1 }, { __index = error, __len = error, __pairs = error, __tostring = error })]]))
  local rows = driver.tree("big", "wide", "odd", "odd.me", "odd.me.me", "trap")
  assert(#rows < 150, #rows)
  local text = table.concat(rows, "\n")
  check.contains(text, "big = { 100000 items }\nbig[1] = 1\n")
  check.contains(text, "big[50] = 50\nbig.name = \"big\"\n(more)\n")
  check.contains(text, 'odd["a b"] = "\\x00\\xff\\nyyy')
  check.contains(text, "odd.me.me[true] = 1")
  for _, row in ipairs(rows) do
    assert(utf8.len(row) and #row < 130, row)
    local path, number = row:match("^([^?].-) = (%d+)$")
    if path then equal(driver.value(path), number) end
  end
end)

test("a click selects the body under it, by name or by its place in the world", function()
  for _, flat in ipairs { "false", "true" } do
    assert(driver.start([[
local world = lob.world { flat = ]] .. flat .. [[ }
world:collider { shape = lob.shape.box { size = vec3(20, 20, 1), center = vec3(0, 0, 3) } }
local game = { crates = { world:body { position = vec3(-3, 0, 0), size = vec3(2, 2, 2) } } }
world:body { position = vec3(3, 0, 0), radius = 0.01 }
lob.camera:set { position = vec3(0, 0, 10), target = vec3(), ortho = 10 }]]))
    equal(driver.pick(-3.8, 0.8, 0), "game.crates[1]")
    equal(driver.pick(3.1, 0, 0), "objects(world)[2]")
    equal(driver.pick(0, 0, 0), nil)
  end
end)

test("no question changes a byte of the run", function()
  play_gap(42)
  driver.seek(20)
  driver.slide("height", 2.5)
  driver.look_ahead(180)
  local before = driver.run_bytes()
  local meddling = "(function() runner.x = math.random() lob.mark('m') lob.plot('p', lob.param('q', 1)) "
    .. "lob.quit() return 1 end)()"
  for name, ask in pairs {
    value = function() driver.value(meddling) end, when = function() driver.when(meddling .. " == 2") end,
    why = function() driver.why("runner.x + " .. meddling) end, pin = function() driver.pin(meddling) end,
    fan = function() driver.fan("height", 100) end, aim = function() driver.aim("height", 100, "runner", 60, 1, 3) end,
    slack = function() driver.slack(42) end, tree = function() driver.tree("runner") end,
    pick = function() driver.pick() end,
  } do
    ask()
    assert(driver.run_bytes() == before, name .. " changed the run")
  end
  driver.unpin_all()
end)

test("params of every kind keep their values through a save, until their defaults are edited", function()
  assert(driver.start([[
function lob.update()
  goal, tint = lob.param("goal", vec2(1, 2)), lob.param("tint", lob.color("red"))
  mode = lob.param("mode", "walk", { "walk", "fly" })
end]]))
  driver.advance(1)
  for name, text in pairs { goal = "3,4", tint = "blue", mode = "fly" } do driver.slide(name, text) end
  driver.edit("vec2(1, 2)", "vec2(1, 5)")
  equal(table.concat(driver.params(), " "),
    "goal = 1,5 (vec2 1,5) tint = #0000ff (color #ff0000) mode = fly (choice walk)")
  driver.edit('"fly"', '"swim"')
  driver.advance(1)
  equal(driver.eval("goal .. tint .. mode"), "vec2(1, 5)#0000ffwalk")
end)
