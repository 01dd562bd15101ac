-- Who meets whom: layers, and one-way colliders.
local check = require "check"
local shape = lob.shape

local function falling_world() return lob.world { gravity = { 0, -10 } } end

-- A point dropped from 1 m is at -4 m a second later, unless it has met the floor.
local function lands(floor_options, options)
  local world = falling_world()
  world:collider(floor_options)
  options.position = { 0, 1 }
  local predicted = select(3, world:predict(options, 1)).position.y
  local body = world:body(options)
  world:step(1)
  check.near(predicted, body.position.y, 1e-6, "the prediction")
  check.near(body.position.y, body.grounded and 0 or -4, 1e-6)
  return body.grounded
end

check.test("two things meet if each accepts the other", function()
  check.equal(lands({}, {}), true)
  check.equal(lands({ layer = "ice" }, { layer = "hero" }), true)
  check.equal(lands({ layer = "ice", meets = { "rock", "hero" } }, { layer = "hero", meets = "ice" }), true)
  check.equal(lands({ meets = "default" }, { meets = { "default" } }), true)
  check.equal(lands({ layer = "ice" }, { meets = "default" }), false)
  check.equal(lands({ meets = "default" }, { layer = "hero" }), false)
  check.equal(lands({ meets = {} }, {}), false)
  check.equal(lands({}, { meets = "unheard of" }), false)
end)

check.test("layer and meets are fields, which outlast removal", function()
  local world = lob.world()
  for _, kind in ipairs { "body", "character", "collider", "particles" } do
    local object = world[kind](world)
    for _ = 1, 2 do
      check.equal(object.layer, "default")
      check.equal(object.meets, nil)
      local names = { "b", "a" }
      object.layer, object.meets = "hero", names
      names[1], object.meets[2] = "changed", "changed"
      check.equal(object.layer .. " " .. table.concat(object.meets, ","), "hero b,a")
      object.meets = "c"
      check.equal(table.concat(object.meets, ","), "c")
      object.layer, object.meets = nil, nil
      object:remove()
    end
  end
end)

check.test("writing one of layer and meets takes effect, and leaves the other", function()
  local world = falling_world()
  local floor, body = world:collider { layer = "ice", meets = "hero" }, world:body { layer = "hero" }
  body.meets = "ice"
  floor.layer = "ice"
  world:step(1)
  check.near(body.position.y, 0, 1e-6)
  body.layer = "ghost"
  world:step(1)
  check.near(body.position.y, -5, 1e-6)
end)

check.test("a sensor reports only what it meets", function()
  local world = falling_world()
  world:collider { sensor = true, meets = "hero" }
  local hero = world:body { position = { 0, 1 }, layer = "hero" }
  world:body { position = { 1, 1 } }
  world:step(1)
  check.equal(#world:hits(), 1)
  check.equal(world:hits()[1].body, hero)
end)

check.test("a world has 64 layers, and queries use none up", function()
  local world = falling_world()
  for i = 1, 100 do
    local options = { meets = "query " .. i }
    world:raycast({ 0, 0 }, { 1, 0 }, options)
    world:near({ 0, 0 }, 1, options)
    world:overlap(shape.box(), options)
    world:predict({ layer = "guess " .. i, meets = options.meets }, 0, 2)
  end
  for i = 1, 63 do world:collider { layer = "layer " .. i, position = { 0, -i } } end
  check.near(world:raycast({ 0, 0 }, { 0, -1 }, { meets = "layer 63" }).distance, 63)
  check.raises("at most 64 layers, so there is no room for 'more'", function() world:body { layer = "more" } end)
  check.equal(#world:bodies(), 0)
  local body = world:body { layer = "layer 63" }
  check.raises("no room for 'more'", function() body.meets = { "default", "more" } end)
  check.equal(body.meets, nil)
  check.equal(lob.world():body { layer = "more" }.layer, "more")
end)

check.test("bad layers are refused", function()
  local world = lob.world()
  check.raises("bad 'layer' in 'body': wanted a string, got 1", function() world:body { layer = 1 } end)
  check.raises("bad 'meets': wanted a layer's name or a list", function() world:body().meets = true end)
  check.raises("bad entry 2 of 'meets'", function() world:collider { meets = { "a", 2 } } end)
  check.raises("layers go in a list", function() world:particles { meets = { enemy = true } } end)
end)

check.test("one_way reads as a direction, and true is up", function()
  check.equal(lob.world():collider().one_way, nil)
  check.equal(lob.world():collider { one_way = false }.one_way, nil)
  check.equal(tostring(lob.world():collider { one_way = true }.one_way), "vec3(0, 1, 0)")
  check.near(lob.world { gravity = { 3, 0, -4 } }:collider { one_way = true }.one_way, vec3(-0.6, 0, 0.8))
  check.equal(lob.world { gravity = { 0, 0 } }:collider { one_way = true }.one_way, vec3(0, 1, 0))
  local collider = lob.world():collider { one_way = vec2(-2, 0) }
  check.equal(collider.one_way, vec3(-1, 0, 0))
  collider.one_way = nil
  check.equal(collider.one_way, nil)
  check.raises("a direction, or true for up", function() collider.one_way = "up" end)
  check.raises("bad 'one_way'", function() collider.one_way = vec3() end)
end)

check.test("a body jumps through a one-way shelf, and lands on it", function()
  local world = falling_world()
  local shelf = world:collider { shape = shape.box { size = { 4, 0.2, 4 } }, position = { 0, 2 }, one_way = true }
  local ball = world:body { radius = 0.25, velocity = { 0, 10 } }
  world:step(1)
  check.near(ball.position.y, 5, 1e-6)
  world:step(2)
  check.near(ball.position.y, 2.35, 1e-6)
  check.equal(ball.ground, shelf)
end)
