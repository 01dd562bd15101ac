-- Edits that change no behaviour: renaming, moving and deleting. Each must keep state, and agree with a replay.
local saves = require "reload.saves"
local keeps, replays = saves.keeps, saves.replays

local GAME = [[
  local Mob = {}
  Mob.__index = Mob
  function Mob.new(x) return setmetatable({ x = x, hp = 5, pace = x * 2 }, Mob) end
  function Mob:walk() self.x = self.x + self.pace; self.tired = lob.tick() end
  local mobs, boss, score = { Mob.new(1) }, { x = 0, hp = 50, rage = 0 }, 0
  local chosen
  clock, door = 0, { open = 0 }
  local function counter(step) local total = 0 return function() total = total + step + score return total end end
  local function spawn(at) mobs[#mobs + 1] = Mob.new(at) end
  lob.task(function()
    local wave = 0
    while true do
      lob.wait(0.05)
      wave = wave + 1
      spawn(wave)
      score, clock, boss.rage = score + wave, clock + 1, boss.rage + Mob.new(wave).hp
    end
  end)
  lob.tween(door, { open = 64 }, 64 / 60)
  function lob.update()
    count, chosen, best = count or counter(3), chosen or mobs[2], (best or 0) + 2
    if lob.tick() == 4 then lob.tween(boss, { hp = 18 }, 32 / 60) end
    for _, mob in ipairs(mobs) do mob:walk(); mob.hp = mob.hp - 1 end
    boss.x = boss.x + vec2(1, 0).x
  end
  function lob.draw()
    out = table.concat({ #mobs, mobs[#mobs].x, mobs[1].hp, mobs[1].tired, chosen and chosen.x or 0, boss.x, boss.hp,
      boss.rage, score, clock, door.open, count(), best }, " ")
  end]]

for old, kind in pairs{
  score = "a local", mobs = "a local list", chosen = "a local that set-up leaves nil", boss = "a local table",
  clock = "a global", door = "a global table", best = "a global that the run made", count = "a global closure",
  Mob = "a class", walk = "a method", new = "a constructor", spawn = "a function that a task calls",
  hp = "a field", pace = "a constant field", tired = "a field that the run added", rage = "a field that a task sets",
  open = "a field that a tween moves", total = "a local that a closure has captured", step = "a captured parameter",
  wave = "a task's local",
} do
  keeps("renaming " .. kind, { scene = GAME, rename = { [old] = "renamed" } })
end
keeps("renaming many names at once", { scene = GAME, rename = {
  score = "points", mobs = "foes", boss = "king", clock = "timer", Mob = "Foe", hp = "health", pace = "speed",
  best = "record", total = "sum", walk = "move", open = "gap" } })
keeps("renaming a field to a name that is in use", { scene = GAME, rename = { hp = "time" } })
keeps("renaming a field whose name is still in use",
  { scene = GAME, text = GAME:gsub("%f[%w]x%f[%W]", "east"):gsub("0%)%.east", "0).x") })
keeps("renaming one class's field and not another's", { scene = GAME,
  text = GAME:gsub("hp = 5,", "life = 5,"):gsub("mob%.hp", "mob.life"):gsub("([%])])%.hp", "%1.life") })
keeps("renaming two fields that are used alike", { rename = { u = "a", v = "b" }, scene = [[
  local p = { u = 0, v = 0 }
  function lob.update() p.u = p.u + lob.tick(); p.v = p.v + lob.time(); out = p.u .. " " .. p.v end]] })
keeps("renaming a key that no function names", { rename = { ann = "eve" }, scene = [[
  local scores = { ann = 0, bob = 5 }
  function lob.update() out = 0 for name, n in pairs(scores) do scores[name], out = n + 1, out + n end end]] })
keeps("renaming a field that a task's own record has too", { rename = { start = "from_x", wake = "alarm" }, scene = [[
  local door = { x = 0 }
  function lob.update()
    if lob.tick() == 1 then mark = { start = 3, wake = 4 } lob.tween(door, { x = 16 }, 16 / 60)
      lob.task(lob.wait, 1) end
    out = mark.start + mark.wake + door.x
  end]] })
keeps("renaming a variable and editing its use", { out = 15,
  text = "local y = 0 function lob.update() y = y + 5; out = y end",
  scene = "local x = 0 function lob.update() x = x + 1; out = x end" })
replays("renaming a variable and editing its start", { reason = "changed",
  scene = "local x = 0 function lob.update() x = x + 1; out = x end",
  text = "local y = 7 function lob.update() y = y + 1; out = y end" })
replays("reading another field, which is no rename", { edit = { "= tune.walk", "= tune.run" },
  reason = "hero.speed", scene = [[
  local tune = { walk = 2, run = 5 }
  function lob.update() hero = hero or { speed = tune.walk * lob.tick() }; out = hero.speed end]] })

-- Moving

local WALKER = [[
  local x, speed, trail, last = 0, 2, {}, nil
  local function step() x = x + speed; last = x; trail[#trail + 1] = x end
  function lob.update()
    show = show or function() return x .. " " .. #trail end
    local before = last
    step()
    out = show() .. " " .. tostring(before)
  end]]
local function through(owner, text)
  return (text:gsub("[%a_][%w_]*", { x = owner .. ".x", speed = owner .. ".speed", trail = owner .. ".trail",
    last = owner .. ".last" }))
end
local BODY = WALKER:match("\n(.*)")
local STEP, UPDATE = BODY:match("(.-)\n(.*)")
local FIELDS = "{ x = 0, speed = 2, trail = {} }\n"

keeps("making locals global", { scene = WALKER, edit = { "local x", "x" } })
keeps("making global a local that is set to nil", { edit = { "local held", "held" },
  scene = "local held = 0 function lob.update() if held then held = nil else held = 1 end out = tostring(held) end" })
keeps("making globals local", { scene = WALKER:gsub("local x", "x"), text = WALKER })
keeps("gathering locals in a table", { scene = WALKER, text = "local s = " .. FIELDS .. through("s", BODY) })
keeps("taking a table apart", { scene = "local s = " .. FIELDS .. through("s", BODY), text = WALKER })
keeps("moving state into a module", { scene = WALKER, files = { ["state.lua"] = "return " .. FIELDS },
  text = "local state = require 'state'\n" .. through("state", BODY) })
keeps("moving code and state into a module", { scene = WALKER,
  files = { ["walker.lua"] = "local M = " .. FIELDS .. through("M", STEP):gsub("local function ", "function M.")
    .. " return M" },
  text = "local walker = require 'walker'\n" .. through("walker", UPDATE):gsub("step", "walker.step") })
keeps("moving a whole scene into a module", { scene = GAME, files = { ["game.lua"] = GAME }, text = "require 'game'" })
keeps("moving a class into a module", { scene = GAME,
  files = { ["mob.lua"] = GAME:match("(.-)  local mobs") .. "return Mob" },
  text = "local Mob = require 'mob'\n" .. GAME:match("  local mobs.*") })
keeps("moving a function and its private count into a module", {
  scene = "local n = 0 local function count() n = n + 1 return n end function lob.update() out = count() end",
  files = { ["ids.lua"] = "local M, n = {}, 0 function M.count() n = n + 1 return n end return M" },
  text = "local ids = require 'ids' function lob.update() out = ids.count() end" })
keeps("moving a counter into a module, behind functions", {
  scene = "local score = 0 function lob.update() score = score + 1; out = score end",
  files = { ["tally.lua"] = "local score = 0 return function(n) score = score + n return score end" },
  text = "local add = require 'tally' function lob.update() out = add(1) end" })
keeps("moving a field to another table", {
  scene = [[local hero, game = { score = 0 }, { on = 1 }
    function lob.update() hero.score = hero.score + game.on; out = hero.score end]],
  text = [[local hero, game = {}, { on = 1, score = 0 }
    function lob.update() game.score = game.score + game.on; out = game.score end]] })
keeps("renaming a module", {
  scene = { ["scene.lua"] = "local ids = require 'ids' function lob.update() out = ids() end",
    ["ids.lua"] = "local n = 0 return function() n = n + 1 return n end",
    ["serials.lua"] = "local n = 0 return function() n = n + 1 return n end" },
  rename = { ids = "serials" } })
keeps("giving a literal a name", {
  scene = "function lob.update() mob = mob or { reach = 7, far = lob.tick() * 7 }; out = mob.reach + mob.far end",
  text = [[local REACH = 7
    function lob.update() mob = mob or { reach = REACH, far = lob.tick() * REACH }; out = mob.reach + mob.far end]] })
local SPAWNER = [[
  local mobs, laps = {}, 0
  local function spawn() mobs[#mobs + 1] = { pace = 30 } end
  lob.task(function()
    local wave = 1
    while true do
      lob.wait(2 / 60)
      if #mobs < 12 then spawn() end
      laps = laps + wave
    end
  end)
  function lob.draw() out = #mobs .. " " .. mobs[1].pace end]]
SPAWNER = SPAWNER:gsub("mobs%[1%].pace", "(mobs[1] or { pace = 0 }).pace")
for name, text in pairs{
  ["making its variables global"] = SPAWNER:gsub("local mobs", "mobs"),
  ["moving its list into a module"] = SPAWNER:gsub("local mobs, laps = {},", "local game, laps = require 'game',")
    :gsub("mobs", "game.mobs"),
  ["moving its helper into a table"] = SPAWNER:gsub("local function spawn", "local M = {} function M.spawn")
    :gsub("then spawn", "then M.spawn"),
  ["naming its literals"] = "local MAX, PACE = 12, 30" .. SPAWNER:gsub("12", "MAX"):gsub("30", "PACE"),
  ["deleting a variable that it sets"] = SPAWNER:gsub(", laps = {}, 0", " = {}"):gsub("laps = laps %+ wave", ""),
  ["extracting a function from it"] = SPAWNER:gsub("if #mobs < 12 then spawn%(%) end", "try()")
    :gsub("lob.task", "local function try() if #mobs < 12 then spawn() end end %0"),
} do
  keeps("a waiting task through " .. name,
    { scene = SPAWNER, text = text, files = { ["game.lua"] = "return { mobs = {} }" } })
end
keeps("deleting a task, and not what it has made", { scene = SPAWNER, out = "5 30",
  text = SPAWNER:gsub("local function spawn.*end%)", "") })
local FLOCK = [[
  local all = {}
  local function add(v)
    local e = { x = 0, v = v }
    all[#all + 1] = e
    lob.task(function() while true do e.x = e.x + e.v lob.wait() end end)
  end
  add(7) add(1) add(2)
  function lob.draw() out = "" for _, e in ipairs(all) do out = out .. e.x .. " " end end]]
keeps("deleting the first of several things with a task each", { scene = FLOCK, edit = { "add(7)", "" } })
keeps("adding one before them", { scene = FLOCK, edit = { "add(7)", "add(100) add(7)" }, out = "200 84 12 24 " })
replays("moving a variable to where its place cannot be told", { reason = "(n was removed or renamed)",
  scene = "local game, n = {} function game:step() n = (n or 0) + 1; out = n end function lob.update() game:step() end",
  text = [[local game = {} function game:step() self.n = (self.n or 0) + 1; out = self.n end
    function lob.update() game:step() end]] })

-- Deleting

local CLUTTER = [[
  local x = 0
  local steps = 0 --1
  local trail = {} --2
  laps = 0 --3
  local hero = { x = 0,
    idle = 0, --4
  }
  function lob.update()
    x, hero.x = x + 1, hero.x + 2
    steps = steps + 1 --1
    trail[#trail + 1] = x; hero.trail = trail --2
    laps = laps + 1 --3
    hero.idle = hero.idle + 1 --4
    best = (best or 0) + x --5
    shot = shot or { x = x,
      spin = 3, --6
    }
    shot.spin = shot.spin + 1 --6
    local keys = {}
    for _, t in ipairs{ hero, shot } do for key in pairs(t) do keys[#keys + 1] = key end end
    out = table.concat{ x, hero.x, table.concat(keys), tostring(rawget(_G, "la" .. "ps")),
      tostring(rawget(_G, "be" .. "st")) }
  end]]
for mark, kind in ipairs{
  "a local", "a list that the run has filled and handed on", "a global", "a field", "a global that the run made",
  "a field of an instance",
} do
  keeps("deleting " .. kind, { scene = CLUTTER, text = CLUTTER:gsub("[^\n]*%-%-" .. mark .. "\n", "") })
end
keeps("deleting a task and the field that it counts in", { out = "1", scene = [[
  local game = { points = 1, clock = 0 }
  lob.task(function() while true do lob.wait() game.clock = game.clock + 1 end end)
  function lob.update() out = game.points .. "clock" .. game.clock end]],
  text = "local game = { points = 1 } function lob.update() out = game.points .. '' end" })
keeps("deleting one variable and adding an unlike one", { out = 0.5,
  scene = "local score = 0 function lob.update() score = score + 1; out = score end",
  text = [[local timer = 0
    function lob.update() local half = 0.5 if half then timer = math.max(half, timer) end out = timer * 1 end]] })
replays("deleting the start of a variable that is still used", { edit = { "n = 5 ", "" }, reason = "(n changed)",
  scene = "n = 5 function lob.update() n = (n or 0) + 1; out = n end" })
require "reload.lookalike_cases"
require "reload.bulk_cases"
require "reload.order_cases"
