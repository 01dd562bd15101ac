-- `--watch`, `--until` and `--why`.
local check, process = require "check", require "process"
local test, equal = check.test, check.equal

local FALLING = [[
local world = lob.world { gravity = vec3(0, -10, 0) }
local ball = world:body { position = vec3(0, 100, 0) }
local noise, list = 0, {}
function meddle() ball.position, noise = vec3(), math.random() print("meddled") lob.mark("m") return 1 end
function lob.update(dt)
  world:step(dt)
  noise = math.random()
  if lob.tick() == 2 then list[1] = { name = "a\tb" } end
  lob.trace("ball", ball.position)
  lob.plot("noise", noise)
end]]

test("--watch gives a line a tick, with tabs", function()
  local result = process.scene(FALLING, "--rate", 2, "--ticks", 2, "--watch", "lob.time() / 3", "--watch",
    "vec2(lob.tick(), 0.1)",
    "--watch", "lob.tick() > 1", "--watch", "'=text'", "--watch", "list", "--watch", "math.maxinteger")
  equal(result.out, "1\t0.16666666666666666\tvec2(1, 0.1)\tfalse\t=text\t{}\t9223372036854775807\n"
    .. "2\t0.3333333333333333\tvec2(2, 0.1)\ttrue\t=text\t{ {…} }\t9223372036854775807\n")
  equal(result.err .. result.status, "0")
  equal(process.scene(FALLING, "--ticks", 0, "--watch", "ball.position.y").out, "0\t100\n")
end)

test("with a CSV, --watch gives columns, and marks have one", function()
  local result = process.scene([[
function lob.update()
  if lob.tick() >= 2 then lob.mark("=a") end
  if lob.tick() == 3 then lob.mark('b "c"') lob.mark("=a") end
end]], "--rate", 1, "--ticks", 3, "--watch", "vec2(lob.tick(), -1)", "--watch", "lob.tick() == 2 and '=1,2' or nil",
    "--out", "run.csv")
  equal(result.out, "")
  equal(process.read(result.folder .. "/run.csv"), [[
tick,time,"vec2(lob.tick(), -1).x","vec2(lob.tick(), -1).y","lob.tick() == 2 and '=1,2' or nil",marks
1,1,1,-1,,
2,2,2,-1,"'=1,2","'=a"
3,3,3,-1,,"'=a;b ""c"""
]])
end)

test("an expression's errors are its own", function()
  local result = process.scene(FALLING, "--ticks", 2, "--watch", "list[1].name", "--watch", "1")
  equal(result.out .. result.status, '1\t\t1\n2\t"a\\tb"\t1\n0')
  check.contains(result.err, "lob: --watch list[1].name: at some ticks, attempt to index a nil value")
  for expression, cause in pairs {
    ["bal.position"] = "did you mean 'ball'", ["ball.postion"] = "did you mean 'position'",
    ["1 +"] = "unexpected symbol",
    ["noise = 1"] = "to compare, use ==", ["1, 2"] = "one expression", ["error{}"] = "no message",
    ["os.exit()"] = "os.exit", noize = "did you mean 'noise'",
  } do
    for _, option in ipairs { "--watch", "--until", "--why" } do
      result = process.scene(FALLING, "--ticks", 2, option, expression)
      check.contains(result.err, "lob: " .. option .. " " .. expression .. ": ")
      check.contains(result.err, cause)
      equal(result.status, 2, option .. " " .. expression)
    end
  end
end)

test("no question changes the run", function()
  local function run(...)
    local result = process.scene(FALLING, "--ticks", 50, "--out", "run.csv", "--out", "run.png", "--size", "64x64", ...)
    local rows = process.read(result.folder .. "/run.csv"):gsub(",meddle%(%)\n", "\n"):gsub(",1\n", "\n")
    return rows .. process.read(result.folder .. "/run.png") .. result.out:gsub("tick %d+.*", "")
  end
  local plain = run()
  for option, expression in pairs { ["--watch"] = "meddle()", ["--until"] = "meddle() == 2",
    ["--why"] = "noise + meddle()" } do
    assert(run(option, expression) == plain, option)
  end
end)

test("--until stops at the first tick that it holds, and the outputs are of that tick", function()
  local result = process.scene(FALLING, "--until", "ball.position.y < 100 - 5 * 1.51 ^ 2", "--out", "run.csv")
  equal(result.out .. result.status, "tick 91\n0")
  equal(process.read(result.folder .. "/run.csv"):match("\n(%d+),[^\n]*\n$"), "91")
  equal(process.scene(FALLING, "--until", "ball.position.y == 100").out, "tick 0\n")
  result = process.scene(FALLING, "--ticks", 10, "--until", "ball.position.y < 0")
  equal(result.out .. result.status, "3")
  check.contains(result.err, "did not hold by tick 10")
end)

local function why(files, expression, ...)
  local folder = process.folder()
  for name, text in pairs(files) do process.write(folder .. "/" .. name, text) end
  local result = process.lob(folder .. "/scene.lua", "--why", expression, ...)
  equal(result.err .. result.status, "0")
  return result.out
end

local STILL = "local world = lob.world { gravity = vec3() }\nlocal hero = world:body { position = vec3(1, 0, 0) }\n"

test("--why finds a teleport in a module", function()
  equal(why({
    ["scene.lua"] = STILL .. "local portal = require 'portal'\nfunction lob.update(dt) portal(hero) world:step(dt) end",
    ["portal.lua"] = "local function far() return vec3(9, 0, 0) end\nreturn function(body)\n"
      .. "  if lob.tick() == 37 then\n    body.position = far()\n  end\nend",
  }, "hero.position.x"), "tick 37, portal.lua:4: 1 -> 9\n")
end)

test("--why finds a teleport in a task, a wrapped coroutine and a tween", function()
  local task = "lob.task(function()\n  lob.wait(0.5)\n  hero.position = vec3(0, 2, 0) lob.wait(100)\nend)"
  equal(why({ ["scene.lua"] = STILL .. task }, "hero.position"),
    "tick 30, scene.lua:5: vec3(1, 0, 0) -> vec3(0, 2, 0)\n")
  local wrapped = "local n, get = 0, function() return 5 end\nlob.update = coroutine.wrap(function()\n"
    .. "  coroutine.yield()\n  n = get()\n  while true do coroutine.yield() end\nend)"
  equal(why({ ["scene.lua"] = wrapped }, "n"), "tick 2, scene.lua:4: 0 -> 5\n")
  equal(why({ ["scene.lua"] = "local door = { y = 0 }\nlob.tween(door, { y = 4 }, 1)" }, "door.y", "--rate", 4),
    "tick 4, scene.lua:2: 3 -> 4\n  a tween\n")
end)

test("--why names the hit", function()
  -- The ball's edge is 4.5 m from the wall, at 4 m/s: 1.125 s, within tick 68.
  equal(why({ ["scene.lua"] = [[
local world = lob.world { gravity = vec3() }
local level = { wall = world:collider { shape = lob.shape.box { center = vec3(6, 0, 0), size = vec3(2, 9, 9) } } }
local ball = world:body { velocity = vec3(4, 0, 0), radius = 0.5, bounce = 0.5 }
world:body { position = vec3(-4, 2, 0), velocity = vec3(7.6, 0, 0), radius = 0.5 }
function lob.update(dt)
  world:step(dt)
end]] }, "ball.velocity.x"),
    "tick 68, scene.lua:6: 4 -> -2\n  world:step: ball hit level.wall at 4 m/s, at (5, 0, 0)\n")
end)

test("--why blames a teleport, and not the step that carries on from it", function()
  local scene = STILL .. "hero.velocity = vec3(1, 0, 0)\nfunction lob.update(dt)\n"
    .. "  if lob.tick() == 3 then hero.position = vec3(50, 0, 0) end\n  world:step(dt)\nend"
  equal(why({ ["scene.lua"] = scene }, "hero.position.x", "--rate", 1, "--until", "hero.position.x > 20"),
    "tick 3\ntick 3, scene.lua:5: 3 -> 51\n")
  equal(why({ ["scene.lua"] = scene }, "hero.position.x", "--rate", 1),
    "tick 5, scene.lua:6: 52 -> 53\n  world:step, with no hit\n")
  equal(why({ ["scene.lua"] = scene }, "hero.velocity.x"), "tick 0, set-up: 1\n")
end)

test("--why answers for the last good tick of a scene that fails", function()
  local result = process.scene(
    "hp = 1\nfunction lob.update()\n  hp = hp + 1\n  if lob.tick() == 3 then hp = nil end\nend", "--why", "hp")
  equal(result.out .. result.status, "tick 3, scene.lua:4: 3 -> nil\n1")
end)
