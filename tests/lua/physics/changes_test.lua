-- Changes to a world between queries and steps: what finds them, and what they wake.
local check = require "check"
local shape = lob.shape

local DOWN = vec3(0, -1, 0)

local function top_at(world, x)
  local hit = world:raycast({ x, 50, 0 }, DOWN)
  return hit and hit.point.y
end

check.test("a ray finds each collider and body as soon as it is added, moved or removed", function()
  for _, kind in ipairs { "collider", "body" } do
    local world, boxes = lob.world(), {}
    for i = 1, 60 do
      boxes[i] = world[kind](world, { shape = shape.box(), position = { 2 * i, 0, 0 } })
      check.near(top_at(world, 2 * i), 0.5, 1e-9)
    end
    for i = 1, 60 do
      boxes[i].position = { -2 * i, i / 2, 0 }
      assert(not top_at(world, 2 * i))
      check.near(top_at(world, -2 * i), i / 2 + 0.5, 1e-9)
      boxes[i].shape = shape.box { size = { 1, 9, 1 } }
      check.near(top_at(world, -2 * i), i / 2 + 4.5, 1e-9)
      if i % 2 == 0 then boxes[i]:remove() end
    end
    for i = 1, 60 do check.equal(top_at(world, -2 * i) ~= nil, i % 2 == 1) end
  end
end)

check.test("an attached collider follows its parent at once, and may change parents", function()
  local world = lob.world { gravity = vec3() }
  local first, second = world:body {}, world:body { position = { 10, 0, 0 }, velocity = { 6, 0, 0 } }
  local boxes = {}
  for i = 1, 3 do boxes[i] = world:collider { shape = shape.box(), position = { 0, i, 0 }, parent = first } end
  first.position = { 5, 0, 0 }
  check.near(top_at(world, 5), 3.5, 1e-9)
  boxes[2].parent = second
  first:remove()
  world:step(1)
  assert(boxes[1].removed and boxes[3].removed and not top_at(world, 5))
  check.near(top_at(world, 16), 2.5, 1e-9)
end)

check.test("of colliders in one place, a body hits the same one however the world was built and queried", function()
  local function name_hit(has_detours)
    local world, boxes = lob.world(), {}
    for i = 1, 40 do boxes[i] = world:collider { shape = shape.box(), position = { 0, 0, 0 }, data = i } end
    for i = 1, has_detours and 40 or 0 do
      local extra = world:collider { shape = shape.box { size = i / 9 }, position = lob.random_direction() * 3 }
      top_at(world, i)
      local box = boxes[i]
      box.sensor = true
      box.sensor = false
      extra:remove()
    end
    world:body { position = { 0, 1, 0 }, radius = 0.1 }
    world:step(0.5)
    check.equal(world:raycast({ 0.4, 5, 0 }, DOWN).other.data, 1)
    return world:hits()[1].other.data
  end
  check.equal(name_hit(true), name_hit(false))
end)

check.test("a sleeping stack falls when any of many supports is taken away", function()
  local world, supports, tops = lob.world(), {}, {}
  for i = 1, 42 do
    supports[i] = world:collider { shape = shape.box(), position = { 9 * i, 0, 0 } }
    for y = 1, 3 do tops[i] = world:body { size = 1, position = { 9 * i, y, 0 }, friction = 0.5 } end
  end
  world:step(1.5)
  for i = 1, 42 do
    assert(tops[i].resting)
    if i % 6 ~= 0 then supports[i]:remove() end
  end
  world:step(0.5)
  for i = 1, 42 do check.near(tops[i].position.y, i % 6 == 0 and 3 or 3 - 9.81 / 8, 0.05) end
end)

check.test("characters that stand on each other fall when their tile is cleared", function()
  local world = lob.world()
  local tiles = world:tiles { map = "#.#", legend = { ["#"] = {} }, position = { 7, -1, 0 } }
  world:character { position = { 9.5, 0.9, 0 } }
  local rider = world:character { position = { 9.5, 2.7, 0 } }
  world:step(2)
  check.near(rider.position.y, 2.7, 1e-3)
  tiles:set(3, 1, ".")
  world:step(0.5)
  check.near(rider.position.y, 2.7 - 9.81 / 8, 0.1)
end)

check.test("characters that slept on a body all fall when it is removed", function()
  local world = lob.world()
  world:collider { position = { 0, -9, 0 } }
  local crate = world:body { size = { 3, 9, 3 }, position = { 0, -4.5, 0 } }
  local top
  for i = 0, 2 do top = world:character { position = { 0, 0.9 + 1.8 * i, 0 } } end
  world:step(1)
  crate:remove()
  world:step(0.5)
  check.near(top.position.y, 4.5 - 9.81 / 8, 0.1)
end)

check.test("characters in a heap keep to the ground, and stop at a wall", function()
  local world = lob.world()
  world:collider {}
  world:collider { shape = shape.box { size = 9 }, position = { 5.5, 0, 0 } }
  for _ = 1, 30 do world:character { position = { 0, 0.9, 0 }, walk = { 5, 0, 0 } } end
  world:step(0.5)
  for _, character in ipairs(world:bodies()) do
    check.near(character.position.y, 0.9, 1e-6)
    assert(character.position.x < 0.7 + 1e-6)
  end
end)

check.test("a sensor notices a sleeping body when it is made, moved or changed", function()
  local world = lob.world()
  world:collider {}
  world:body { position = { 0, 0.5, 0 }, radius = 0.5 }
  world:step(0.1)
  local sensor = world:collider { shape = shape.box { size = 4 }, sensor = true }
  local function expect(inside, hits)
    world:step(0.1)
    check.equal(#sensor:bodies(), inside)
    check.equal(#world:hits(), hits)
  end
  expect(1, 1)
  expect(1, 0)
  sensor.meets = {}
  expect(0, 0)
  sensor.meets = nil
  expect(1, 1)
  sensor:move_to { 1, 0, 0 }
  expect(1, 0)
  sensor:move_to { 9, 0, 0 }
  expect(0, 0)
end)

check.test("a body deep in a mesh sensor leaves it by moving, by being put outside, or as the mesh changes", function()
  local function ball(radius) return shape.mesh(lob.mesh.sphere { radius = radius }) end
  local world = lob.world { gravity = vec3() }
  local sensor = world:collider { shape = ball(10), sensor = true }
  local body = world:body { position = { 5, 5, 0 }, radius = 0.1 }
  local function expect(inside)
    world:step(0.1)
    check.equal(#sensor:bodies(), inside)
  end
  expect(1)
  body.position = { 8, 8, 0 }
  expect(0)
  body.position = { 5, 5, 0 }
  expect(1)
  sensor.shape = ball(6)
  expect(0)
  sensor.shape = ball(10)
  expect(1)
  body.velocity = { 15, 15, 0 }
  expect(1)
  expect(0)
end)

check.test("hits that come steadily are refused once they are bound to be too many", function()
  local world = lob.world()
  world:collider {}
  world:body { position = { 0, 1e-6, 0 }, bounce = 1, rest_speed = 1e-4 }
  check.raises("a step has at most 4000000 hits", function() world:step(86400) end)
  local period = 2 * math.sqrt(2e-6 / 9.81)
  assert(world.time < 500000 * period)
end)

check.test("a step is not refused when many bodies hit steadily for a while, and then stop", function()
  local world = lob.world()
  world:collider { position = { 0, -1, 0 }, bounce_scale = 0 }
  world:collider { shape = shape.box { size = { 13, 1, 1 } }, position = { 0, -0.5, 0 }, velocity = { 1, 0, 0 } }
  for _ = 1, 300 do world:body { position = { 0, 8.5e-5, 0 }, bounce = 1 } end
  world:step(125)
  check.near(world:bodies()[1].position.y, -1, 1e-6)
end)

check.test("free bodies may hit others that have just been moved under characters", function()
  local world, crates = lob.world(), {}
  world:collider {}
  for z = 1, 40 do
    crates[z] = world:body { size = 1, position = { 0, 0.5, 3 * z } }
    world:character { position = { 0, 1.9, 3 * z } }
  end
  world:step(1 / 60)
  for z, crate in ipairs(crates) do
    crate.position = { 0.01, 0.5, 3 * z }
    world:body { size = 0.5, position = { -1, 0.25, 3 * z }, velocity = { 30, 0, 0 } }
  end
  world:step(1 / 60)
  for _, crate in ipairs(crates) do check.near(crate.velocity.x, 15, 2) end -- the character takes a little
end)
