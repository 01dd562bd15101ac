-- Particle sets as Lua objects.
local check = require "check"

local function new_set(options)
  local world = lob.world { gravity = { 0, -10 } }
  return world:particles(options), world
end

check.test("add, get, set and clear", function()
  local set, world = new_set()
  assert(#set == 0 and set.resting)
  set:add { 1, 2 }
  set:add({ 3, 4 }, { 1, 10 })
  set:add { 0, 0 }
  set:set(1, nil, { 0, 0, 2 })
  set:set(3, { 9, 9 })
  world:step(1)
  for i, wanted in ipairs {
    { vec3(1, -3, 2), vec3(0, -10, 2) }, { vec3(4, 9, 0), vec3(1, 0, 0) }, { vec3(9, 4, 0), vec3(0, -10, 0) },
  } do
    local position, velocity = set:get(i)
    check.near(position, wanted[1])
    check.near(velocity, wanted[2])
  end
  assert(#set == 3 and not set.resting)
  check.raises("from 1 to 3, got 4", function() set:get(4) end)
  check.raises("from 1 to 3, got 0", function() set:set(0, vec3()) end)
  check.raises("a vec3", function() set:set(1) end)
  set:clear()
  assert(#set == 0 and not set.removed)
end)

check.test("an emission fills its box, its cone and its speeds", function()
  for _, speed in ipairs { { 2, 5 }, { min = 2, max = 5 } } do
    local set = new_set()
    set:emit { count = 1000, position = { 10, 0 }, size = 2, direction = { 0, 0, -3 }, spread = 0.5, speed = speed }
    local low, high = vec3(math.huge), vec3(-math.huge)
    for i = 1, 1000 do
      local position, velocity = set:get(i)
      local sample = vec3(position.x, velocity:length(), velocity:angle(vec3(0, 0, -1)))
      low, high = low:min(sample), high:max(sample)
    end
    check.near(low, vec3(9.05, 2.05, 0.05), 0.05)
    check.near(high, vec3(10.95, 4.95, 0.45), 0.05)
  end
end)

check.test("a grid puts each particle in the middle of a cell of its own", function()
  for _, case in ipairs { { 24, vec3(4, 2, 3) }, { 12, vec3(3, 0, 4) }, { 5, vec3(0, 5, 0) }, { 1, vec3(1) } } do
    local set, count, size, seen = new_set(), case[1], case[2], {}
    set:emit { count = count, position = size / 2, size = size, grid = true }
    for i = 1, count do
      local p = set:get(i)
      local cell = vec3(p.x // 1, p.y // 1, p.z // 1)
      check.near(p, cell + size:min(vec3(1)) / 2)
      assert(cell:max(size) == size and cell:min(vec3()) == vec3() and not seen[tostring(cell)])
      seen[tostring(cell)] = true
    end
  end
end)

check.test("any count fits a grid's box, however thin", function()
  for count = 1, 60 do
    for _, size in ipairs { vec3(1), vec3(5, 1e-9, 2), vec3(), vec3(1e-300, 1e9, 1) } do
      local set = new_set()
      set:emit { count = count, size = size, grid = true }
      for i = 1, count do check.equal(set:get(i):abs():max(size / 2), size / 2) end
    end
  end
end)

check.test("an outward speed points away from the centre, and adds to the other", function()
  local set, center = new_set(), vec3(3, 1, 0)
  set:emit { count = 9, position = center, size = { 3, 0, 3 }, grid = true, speed = 2, outward = { 5, 6 } }
  for i = 1, 9 do
    local position, velocity = set:get(i)
    check.near(velocity.y, 2)
    check.near(velocity.x0z:normalized(), (position - center):normalized())
    check.near(velocity.x0z:length(), i == 5 and 0 or 5.5, i == 5 and 0 or 0.5)
  end
end)

check.test("an emission follows the seed", function()
  local function first(seed)
    local set = new_set()
    math.randomseed(seed)
    set:emit { spread = 1, speed = 3 }
    return select(2, set:get(1))
  end
  assert(first(1) == first(1) and first(1) ~= first(2))
  check.near(first(1):length(), 3)
end)

check.test("life ends, oldest first", function()
  local set, world = new_set { life = 1 }
  set:add { 1, 0 }
  world:step(0.6)
  set:add { 2, 0 }
  world:step(0.6)
  check.equal(#set, 1)
  check.equal(set:get(1).x, 2)
  set.life = nil
  world:step(9)
  assert(#set == 1 and set.life == nil)
end)

check.test("a removed set is empty and takes no more", function()
  local set = new_set { radius = 2 }
  set:add(vec3())
  set:remove()
  set:remove()
  set:clear()
  assert(set.removed and #set == 0 and set.radius == 2)
  check.raises("have been removed", function() set:add(vec3()) end)
  check.raises("have been removed", function() set:emit() end)
end)

check.test("bad emissions are named, and add nothing", function()
  local set = new_set()
  for part, options in pairs {
    ["min is above its max"] = { speed = { 5, 2 } },
    ["a list of 2, got 3"] = { speed = { 1, 2, 3 } },
    ["entry 1 of 'speed'"] = { speed = { -1, 2 } },
    ["'max' is missing"] = { speed = { min = 1 } },
    ["from 0 to 100000000"] = { count = 1e9 },
    ["bad 'spread'"] = { spread = 45 },
    ["a direction"] = { direction = vec3() },
  } do check.raises(part, function() set:emit(options) end) end
  check.equal(#set, 0)
end)

-- Three shots fly along +X at 10 m/s, from 3, 1 and 2 m short of a wall at the origin.
local function shots_at_a_wall(options)
  local world = lob.world { gravity = { 0, 0 } }
  local wall, shots = world:collider { shape = lob.shape.plane { normal = { -1, 0 } } }, world:particles(options)
  for i, distance in ipairs { 3, 1, 2 } do shots:add({ -distance, i }, { 10, 0 }) end
  return world, shots, wall
end

check.test("particles report hits if asked to, even once the set is removed", function()
  local world, shots, wall = shots_at_a_wall {}
  world:step(0.15)
  check.equal(#world:hits(), 0)
  shots.hits = true
  world:step(0.2)
  for _ = 1, 2 do
    local hits = world:hits()
    check.equal(#hits, 2)
    for i, particle in ipairs { 3, 1 } do
      check.equal(hits[i].body, nil)
      check.equal(hits[i].particles, shots)
      check.equal(hits[i].particle, particle)
      check.equal(hits[i].other, wall)
      check.near(hits[i].time, 0.1 + i / 10, 1e-6)
      check.near(hits[i].point, vec3(0, particle, 0), 1e-6)
    end
    shots:remove()
  end
  shots:delete(world:hits()[1].particle)
end)

check.test("a particle that has ended keeps its number until the next step", function()
  local world, shots = shots_at_a_wall { vanish = true, bounce = 1 }
  world:step(0.15)
  shots:delete(1)
  shots:delete(1)
  check.equal(#shots, 3)
  check.equal(select(3, shots:get(1)), true)
  check.equal(select(3, shots:get(2)), true)
  check.equal(select("#", shots:get(3)), 2)
  world:step(0.01)
  check.equal(#shots, 1)
  check.near(shots:get(1), vec3(-0.4, 3, 0))
  check.raises("bad argument #1 to 'delete': wanted a whole number from 1 to 1", function() shots:delete(2) end)
end)

check.test("particles meet a body only if they name its layer, and do not push it", function()
  local world, shots = shots_at_a_wall { hits = true }
  local target = world:body { position = { -0.5, 1 }, radius = 0.25, layer = "target" }
  world:body { position = { -0.5, 2 }, radius = 0.25, layer = "target" }
  world:step(0.08)
  check.equal(#world:hits(), 0)
  shots.meets = "target"
  world:step(0.3)
  check.equal(#world:hits(), 1)
  check.equal(world:hits()[1].other, target)
  check.near(world:hits()[1].time, 0.225, 1e-6)
  check.equal(target.velocity, vec3())
end)

check.test("a turning blade sweeps up every particle within its reach", function()
  local world = lob.world { gravity = vec3() }
  world:body { size = { 6, 0.1, 0.1 }, turns = true, spin = { 0, 0, 10 } }
  local dust = world:particles { vanish = true, meets = "default" }
  for i = 1, 50 do dust:add { 2 * math.cos(i), 2 * math.sin(i) } end
  for _ = 1, 21 do world:step(1 / 60) end
  check.equal(#dust, 0)
end)
