-- Characters as Lua objects: their fields, and their place among bodies.
local check = require "check"
local shape = lob.shape

-- A character may stand this far from what it touches, in metres.
local GAP = 1e-3

local function run(world, seconds)
  for _ = 1, math.floor(seconds * 60 + 0.5) do world:step(1 / 60) end
end

-- It stands at the origin, on a slab whose top is at 0 and whose edge is at x = 5.
local function standing(options, floor_options)
  local world = lob.world { gravity = { 0, -10 } }
  floor_options = floor_options or {}
  floor_options.shape = shape.box { center = { 0, -0.1 }, size = { 10, 0.2, 10 } }
  local floor = world:collider(floor_options)
  options.position = { 0, 1.1 }
  local hero = world:character(options)
  run(world, 1)
  return hero, world, floor
end

check.test("the defaults", function()
  local hero = lob.world():character()
  local defaults = {
    radius = 0.3, height = 1.8, coyote = 0.1, step = 0.3, snap = 0.3, max_slope = math.rad(50), corner = 0,
    friction = 4, mass = 1, walk = vec3(), size = vec3(),
  }
  for name, value in pairs(defaults) do check.near(hero[name], value, 1e-15, name) end
  check.equal(hero.strength or hero.wall or hero.ceiling or hero.ground_normal or hero.shape, nil)
  check.equal(hero.turns or hero.crushed, false)
  check.equal(tostring(hero), "character{ position = vec3(0, 0, 0), velocity = vec3(0, 0, 0) }")
end)

check.test("every option is a field, which can be written and outlasts removal", function()
  local world = lob.world()
  local options = {
    position = vec3(1, 2, 3), acceleration = vec3(4, 5, 6), radius = 0.5, height = 3, mass = 70, drag = 0.1,
    group = "red", layer = "hero", rotation = quat(0, 1, 0, 0), walk = vec3(1, 0, 2), coyote = 0.2, step = 0.4,
    snap = 0.6, max_slope = 0.7, corner = 0.25, strength = 500, data = {},
  }
  local given, written, removed = world:character(options), world:character(), world:character()
  removed:remove()
  for name, value in pairs(options) do written[name], removed[name] = value, value end
  for _, hero in ipairs { given, written, removed, given, written } do
    for name, value in pairs(options) do check.equal(hero[name], value, name) end
    hero:remove()
  end
  given:jump(1)
  given:drop()
  check.equal(given.can_jump, false)
  given.strength = math.huge
  check.equal(given.strength, nil)
end)

check.test("radius and height make a capsule, and size a box", function()
  local hero = lob.world { flat = true }:character { size = vec2(0.8, 1) }
  local function check_measures(radius, height, size)
    check.equal(vec2(hero.radius, hero.height), vec2(radius, height))
    check.equal(hero.size.xy, size)
  end
  check_measures(0, 1, vec2(0.8, 1))
  hero.radius = hero.radius
  check_measures(0, 1, vec2(0.8, 1))
  hero.height = 2
  check_measures(0.4, 2, vec2())
  hero.size = 3
  check_measures(0, 3, vec2(3, 3))
  hero.radius = 0.25
  check_measures(0.25, 3, vec2())
end)

check.test("a crouch leaves the feet where they are", function()
  local hero, world = standing { size = { 0.6, 2, 0.6 } }
  hero.height = 1
  check.near(hero.position.y, 0.5, GAP)
  check.near(world:raycast({ 0, 5 }, { 0, -1 }).point.y, 1, GAP)
end)

check.test("it walks to a wall, and says what it touches", function()
  local hero, world, floor = standing {}
  world:collider { shape = shape.plane { point = { 3, 0 }, normal = { -1, 0 } } }
  hero.walk = vec2(2, 0)
  run(world, 1)
  check.near(hero.position, vec3(2, 0.9, 0), GAP)
  check.near(hero.velocity, vec3(2, 0, 0), 1e-6)
  check.near(hero.ground_normal, vec3(0, 1, 0), 1e-6)
  check.equal(hero.ground, floor)
  check.equal(hero.air_time, 0)
  run(world, 1)
  check.near(hero.position.x, 2.7, GAP)
  check.near(hero.wall, vec3(-1, 0, 0), 1e-6)
end)

check.test("writing other fields leaves the velocity alone", function()
  local world = lob.world { gravity = { 0, -10 } }
  local hero = world:character { velocity = { 1, 0 }, walk = { 2, 0 } }
  check.near(hero.velocity, vec3(3, 0, 0))
  hero.walk, hero.step, hero.mass = { 0, 0, 4 }, 0.1, 2
  hero:impulse { 2, 0 }
  run(world, 1)
  check.near(hero.position, vec3(2, -5, 4), 1e-6)
end)

check.test("a jump flies the exact arc, to a ceiling", function()
  local hero, world = standing {}
  check.equal(hero.can_jump, true)
  hero:jump(5)
  run(world, 0.25)
  check.near(hero.position.y, 0.9 + 5 * 0.25 - 5 * 0.25 ^ 2, GAP)
  check.near(hero.air_time, 0.25, 1e-6)
  check.equal(hero.can_jump or hero.grounded, false)
  world:collider { shape = shape.plane { point = { 0, 2.75 }, normal = { 0, -1 } } }
  run(world, 1 / 60)
  check.near(hero.ceiling, vec3(0, -1, 0), 1e-6)
end)

check.test("drop falls through a one-way floor, and no other", function()
  for _, one_way in ipairs { false, true } do
    local hero, world = standing({}, { one_way = one_way })
    hero:drop()
    run(world, 1)
    check.near(hero.position.y, one_way and -4.1 or 0.9, 0.01) -- a drop starts with a nudge into the floor
  end
end)

check.test("whatever takes a body takes a character", function()
  local hero, world, floor = standing {}
  check.equal(world:bodies()[1], hero)
  check.equal(world:near({ 0, 2 }, 0.25)[1], hero)
  check.equal(world:overlap(shape.sphere { center = { 0, 2 }, radius = 0.25 })[1], hero)
  check.equal(world:raycast({ 0, 5 }, { 0, -1 }).other, hero)
  check.equal(world:raycast({ 0, 5 }, { 0, -1 }, { ignore = hero }).other, floor)
  check.equal(hero:contacts()[1].other, floor)
  check.near(hero:to_world { 1, 0 }, vec3(1, 0.9, 0), GAP)
  hero.walk = vec2(1, 0)
  check.near(select(3, world:predict(hero, 2)).position, vec3(2, 0.9, 0), GAP)
  hero:jump(5)
  world:step(1.5)
  local ball = world:body { position = { 0, 9 } }
  local attached = {
    world:collider { parent = hero, shape = shape.sphere(), sensor = true }, world:rope { a = hero, b = ball },
    world:spring { a = ball, b = hero }, world:socket { a = ball, b = hero },
  }
  hero:remove()
  check.equal(world:hits()[1].body, hero)
  for _, object in ipairs(attached) do check.equal(object.removed, true) end
end)

check.test("what a character cannot have is refused, and a body has nothing of a character's", function()
  local world = lob.world()
  local hero = world:character()
  for _, name in ipairs { "shape", "turns", "inertia", "center_of_mass", "torque", "rolling_friction", "can_jump" } do
    check.raises("unknown option '" .. name, function() world:character { [name] = 1 } end)
    check.raises("character." .. name .. " is read-only", function() hero[name] = 1 end)
  end
  check.raises("not both", function() world:character { size = 1, height = 2 } end)
  check.raises("not both", function() world:character { size = 1, radius = 2 } end)
  check.raises("unless the world is flat", function() hero.size = vec2(1, 2) end)
  check.raises("bad 'radius'", function() hero.radius = 0 end)
  check.raises("bad 'height'", function() hero.height = 0 / 0 end)
  check.raises("max_slope", function() hero.max_slope = 50 end)
  check.raises("bad argument #1 to 'jump'", function() hero:jump(-1) end)
  check.raises("unknown field 'walk' in body", function() return world:body().walk end)
  check.raises("wanted a character", function() hero.jump(world:body(), 1) end)
  check.equal(vec3(hero.radius, hero.height, #world:bodies()), vec3(0.3, 1.8, 3))
end)

check.test("a character is the shape of a cast or an overlap, and does not find itself", function()
  local hero, world = standing {}
  local roof = world:collider { shape = shape.box { center = { 0, 3 }, size = 1 } }
  local coin = world:collider { shape = shape.sphere { center = { 0.3, 1 }, radius = 0.1 }, sensor = true }
  local hit = world:cast(hero, { 0, 1 })
  check.equal(hit.other, roof)
  check.near(hit.distance, 0.7, GAP)
  check.equal(#world:overlap(hero), 1)
  check.equal(world:overlap(hero)[1], coin)
end)

check.test("a box's height is along gravity", function()
  local hero = lob.world({ gravity = { 0, 0, -10 } }):character { size = { 0.6, 0.6, 1.8 } }
  check.equal(hero.height, 1.8)
  hero.radius = 0.25
  check.equal(hero.height, 1.8)
end)
