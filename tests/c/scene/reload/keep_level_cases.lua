-- What a save or a rewind does to tile maps, characters, layers and attractors. A tick steps the world by 0.1 s, so an
-- edit comes at 1 s and is checked at 1.1 s.
local check, driver, saves = require "check", require "driver", require "reload.saves"
local keeps, replays, wins, expect = saves.keeps, saves.replays, saves.wins, saves.expect

local scene = saves.world_scenes([[
    local world = lob.world{ flat = true, gravity = vec2(0, -10) }
    local function cells(tiles)
      local signs = ""
      for row = 1, tiles.rows do
        for column = 1, tiles.columns do signs = signs .. tiles:get(column, row) end
        signs = signs .. "|"
      end
      return signs
    end
    local function top(x)
      local hit = world:raycast({ x, 50 }, { 0, -1 }, { ignore = world:bodies() })
      return hit and hit.point.y
    end]], 2, 2)
local tick = saves.tick

-- The hero starts at (0.5, 1.5), and is at (1.5, 1.5) after a second, having taken the first coin.
local LEVEL = [=[
  local level = world:tiles{ size = 1, position = vec2(0, 0), legend = { ["#"] = {} }, map = [[
    @oo.x.
    ######
  ]] }
  local hero = world:character{ position = level:find("@")[1], size = vec2(0.5, 1) } --END
]=]
local WALK = "hero.walk = vec2(1, 0)"
local PLAY = WALK .. " if lob.tick() == 5 then level:set(2, 1, '.') end"

local function played(shown) return scene(LEVEL, shown, PLAY) end
local function edited(text, ...)
  local edits = { ... }
  for i = 1, #edits, 2 do
    local first, last = assert(text:find(edits[i], 1, true))
    text = text:sub(1, first - 1) .. edits[i + 1] .. text:sub(last + 1)
  end
  return text
end

-- Cells

local CELLS = played("cells(level), hero.position")
keeps("an edited cell, and one that the run has set",
  { scene = CELLS, edit = { "x.", "x#" }, out = "@.o.x#|######| 1.6,1.5" })
keeps("a cell that the edit and the run set alike",
  { scene = CELLS, edit = { "@oo", "@.o" }, out = "@.o.x.|######| 1.6,1.5" })
keeps("a new row on top, and a new column on the right",
  { scene = CELLS, edit = { "@oo.x.", "#\n    @oo.x.o" }, out = "#      |@.o.x.o|###### | 1.6,1.5" })
keeps("a map that shrinks", { scene = CELLS, edit = { "x.\n    ######", "\n    ####" }, out = "@.o.|####| 1.6,1.5" })
keeps("a hero whose start has moved",
  { scene = CELLS, edit = { "@oo.", ".oo@" }, out = "..o@x.|######| 1.6,1.5" })
keeps("a hero whom a new column would shift", { scene = scene(LEVEL, "cells(level), hero.position", WALK),
  edit = { "@oo.x.\n", "#@oo.x\n" }, out = "#@oo.x|######| 1.6,1.5" })
keeps("a hole under the hero", { scene = played("hero.position, hero.grounded"), edit = { "######", "#..###" },
  out = "1.6,1.45 false" })
keeps("a cell that set-up sets",
  { scene = CELLS, edit = { "--END", "level:set(6, 1, '#')" }, out = "@.o.x#|######| 1.6,1.5" })
keeps("a map's position", { scene = played("cells(level), hero.position, top(-0.5)"),
  edit = { "vec2(0, 0)", "vec2(-1, 0)" }, out = "@.o.x.|######| 1.6,1.5 1" })
keeps("a map's size", { scene = played("cells(level), hero.position, level.size, top(2.9), top(3.1)"),
  edit = { "size = 1", "size = 0.5" }, out = "@.o.x.|######| 1.6,1.45 0.5 0.5 nil" })
keeps("a list of numbers", { edit = { "1, 1, 0", "1, 1, 1" }, out = "011| nil 1", scene = scene(
  "local level = world:tiles{ map = { 1, 1, 0 }, width = 3, legend = { {} } }", "cells(level), top(0.5), top(2.5)",
  "if lob.tick() == 1 then level:set(1, 1, 0) end") })
keeps("text that becomes a list", { edit = { "'#', legend = { ['#'] = {} }", "{ 0, 1 }, width = 2, legend = { {} }" },
  scene = scene("local level = world:tiles{ map = '#', legend = { ['#'] = {} } }", "cells(level), top(1.5)") })

local CLASH = { scene = CELLS, edit = { "@oo", "@xo" }, reason = "a cell of level changed" }
replays("a cell that the edit and the run set differently", CLASH)
CLASH.out = "@xo.x.|######| 1.6,1.5"
wins("a cell that the edit and the run set differently", CLASH)
replays("the start of a hero who has walked, when the map is as it was",
  { scene = CELLS, edit = { '"@")[1]', '"x")[1]' }, reason = "hero.position changed" })

check.test("cells that the run has set outlast many saves", function()
  assert(driver.start(CELLS))
  driver.advance(10)
  for _, edit in ipairs { { "x.", "x#" }, { "@", "?\n    @" }, { "?\n    ", "" }, { "x#", "x." } } do
    expect(driver.edit(edit[1], edit[2]), "kept state")
  end
  check.equal(tick(), "@.o.x.|######| 1.6,1.5")
end)

-- Legends, and whole maps

local LEGEND = played("cells(level), hero.position, top(4.25), level.colliders.x and level.colliders.x.tiles == level")
keeps("a new entry", { scene = LEGEND, edit = { "= {} }", "= {}, x = {} }" }, out = "@.o.x.|######| 1.6,1.5 2 true" })
keeps("a new entry, whose collider follows the running map", { out = "2", edit = { "= {} }", "= {}, x = {} }" },
  scene = scene(LEVEL, "top(5.5)", "level:set(6, 1, 'x')") })
local SLOPED = edited(LEGEND, "= {} }", "= {}, x = { slope = { 0, 1 } } }")
keeps("an entry's slope",
  { scene = SLOPED, edit = { "{ 0, 1 }", "{ 1, 0 }" }, out = "@.o.x.|######| 1.6,1.5 1.75 true" })
keeps("an entry that is deleted",
  { scene = SLOPED, edit = { "x = { slope = { 0, 1 } }", "" }, out = "@.o.x.|######| 1.6,1.5 1 nil" })
keeps("an entry's sign", { scene = SLOPED, edit = { "x = {", "y = {" }, out = "@.o.x.|######| 1.6,1.5 1 nil" })
keeps("an entry's options", { edit = { "= {} }", "= { one_way = true, data = 'ice', layer = 'a' } }" },
  scene = played("hero.position, hero.ground.one_way, hero.ground.data, hero.ground.layer") })
local UNNAMED = scene(LEVEL, "hero.position, top(5.5)", WALK)
keeps("a new entry and its cells, in a map that no function names",
  { scene = UNNAMED, text = edited(UNNAMED, "= {} }", "= {}, ['!'] = {} }", "x.", "x!"), out = "1.6,1.5 2" })
keeps("a new entry and a new size", { scene = LEGEND, out = "@.o.x.|######| 1.6,1.45 nil true",
  text = edited(LEGEND, "= {} }", "= {}, x = {} }", "size = 1", "size = 0.5") })

local ISLAND = "island = world:tiles{ map = 'ab', position = vec2(10, 0), legend = { a = {} } }"
local ISLANDS = "hero.position, top(10.5), top(11.5), island and island.world == world"
keeps("a new map", { scene = scene(LEVEL, ISLANDS, PLAY .. " if island then island:set(2, 1, 'a') end"),
  edit = { "--END", ISLAND }, out = "1.6,1.5 1 1 true" })
keeps("a new map before another", { scene = played(ISLANDS .. ", cells(level)"),
  edit = { "local level", ISLAND .. " local level" }, out = "1.6,1.5 1 nil true @.o.x.|######|" })
keeps("a map that is deleted", { scene = scene(LEVEL .. ISLAND, "hero.position, top(10.5)", PLAY),
  edit = { ISLAND, "" }, out = "1.6,1.5 nil" })
replays("a new entry in a map that the run has removed", { edit = { "a = {}", "a = {}, b = {}" },
  scene = scene(ISLAND, "top(11.5)", "island:remove()"), reason = "world has a new collider" })

-- Characters

local HERO = "world:collider() local hero = world:character{ position = vec2(0, 1), %s } --END"
local function hero(options, shown, each_tick) return scene(HERO:format(options), shown, each_tick or WALK) end
local MEASURES = "hero.position, hero.radius, hero.height, hero.size"

keeps("how a character walks", { scene = hero("step = 0.1", "hero.position, hero.step, hero.corner, hero.strength"),
  edit = { "step = 0.1", "step = 0.5, corner = 0.2, strength = 9, coyote = 1, snap = 0, max_slope = 1" } })
keeps("a limit on its strength that is lifted",
  { scene = hero("strength = 9", "hero.strength"), edit = { "strength = 9", "" } })
for _, case in ipairs {
  { "height = 2", "height = 1", "1.1,0.5 0.3 1 0,0" },
  { "height = 2", "radius = 0.5, height = 3", "1.1,1.5 0.5 3 0,0" },
  { "height = 2", "size = vec2(1, 3)", "1.1,1.5 0 3 1,3" },
  { "size = vec2(1, 2)", "size = vec2(2, 1)", "1.1,0.5 0 1 2,1" },
  { "size = vec2(1, 2)", "", "1.1,0.9 0.3 1.8 0,0" },
} do
  keeps(("a character's %s becomes { %s }"):format(case[1], case[2]),
    { scene = hero(case[1], MEASURES), edit = { case[1], case[2] }, out = case[3] })
end
keeps("the walk that set-up gave it, in a jump", { edit = { "walk = vec2(1", "walk = vec2(3" }, out = "1.3 3,4",
  scene = hero("walk = vec2(1, 0)", "hero.position.x, hero.velocity", "hero:jump(5)") })
keeps("both the walk and the velocity of a character that floats", { out = "2.7,1 7,0",
  edit = { "vec2(1, 0), velocity = vec2(1, 0)", "vec2(3, 0), velocity = vec2(4, 0)" }, scene = hero(
  "gravity_scale = 0, walk = vec2(1, 0), velocity = vec2(1, 0)", "hero.position, hero.velocity",
  "") })
keeps("a new character, which walks at its own speed", { scene = hero("", "guard and guard.velocity"), out = "3,-1",
  edit = { "--END", "guard = world:character{ position = vec2(9), walk = vec2(2, 0), velocity = vec2(1, 0) }" } })
keeps("a new rope on a character", { scene = hero("", "rope and rope.a == hero"), out = "true",
  edit = { "--END", "rope = world:rope{ a = hero, b = vec2(), length = 9 }" } })
replays("a height that the run has changed", { edit = { "height = 2", "height = 1.5" }, reason = "hero.height changed",
  scene = hero("height = 2", "hero.position", "hero.height = 1") })

-- Layers and attractors

local BALL = "world:collider{ layer = 'floor' } local ball = world:body{ meets = { 'floor', 'wall' } } --END\n"
local RENUMBERING = "ball.layer = 'layer ' .. lob.tick()"
keeps("the layers that a body meets", { scene = scene(BALL, "ball.position, ball.meets[1]"),
  edit = { "'floor', 'wall'", "'wall'" }, out = "0,-0.05 wall" })
keeps("layers that are as they were",
  { scene = scene(BALL, "ball.position", "ball.meets = 'floor'"), edit = { "--END", "-- a note" } })
keeps("a new body in a world that has numbered its layers otherwise", { out = "true",
  scene = scene(BALL .. "local shelf = world:collider{ position = vec2(0, 5) }", "new and new.grounded",
    RENUMBERING .. " shelf.layer = 'shelf'"),
  edit = { "--END", "new = world:body{ position = vec2(0, 5), layer = 'new', meets = 'shelf' }" } })
keeps("new particles that hit a body", { out = "true", scene = scene(BALL .. "ball.radius, ball.meets = 1, nil",
  "world:hits()[1] and world:hits()[1].particles == shots", RENUMBERING), edit = { "--END",
  "shots = world:particles{ hits = true, meets = 'layer 11' } shots:add({ 0, 3 }, { 0, -20 })" } })

local FLOATING = "local moon = world:body{ gravity_scale = 0 } "
local SUN = "sun = world:attractor{ position = vec2(1000, 0), strength = 0 }"
keeps("an attractor's strength",
  { scene = scene(FLOATING .. SUN, "moon.velocity"), edit = { "strength = 0", "strength = 1e7" }, out = "1,0" })
keeps("a new attractor", { scene = scene(FLOATING .. "--END", "moon.velocity, sun and sun.world == world"),
  edit = { "--END", SUN .. " sun.strength = 1e7" }, out = "1,0 true" })
keeps("an attractor that is deleted", { scene = scene(FLOATING .. SUN .. " sun.strength = 1e6", "moon.velocity"),
  edit = { SUN .. " sun.strength = 1e6", "" }, out = "1,0" })

-- Rewinds

check.test("a rewind brings back the cells, the hero and the map of its time", function()
  assert(driver.start(LEGEND))
  driver.advance(10)
  expect(driver.save(edited(LEGEND, "= {} }", "= {}, x = {} }", "x.", "x.o")), "kept state")
  driver.advance(5)
  for _ = 1, 2 do
    driver.seek(4)
    check.equal(driver.eval "out", "@oo.x.|######| 0.9,1.5 1 nil")
    driver.seek(15)
    check.equal(driver.eval "out", "@.o.x.o|###### | 2,1.5 2 true")
  end
end)
