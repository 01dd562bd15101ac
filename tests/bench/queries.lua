-- One workload of a world that changes. Prints its processor time, in milliseconds.
--   lob tests/bench/queries.lua --headless --ticks 1 --set work=colliders
local shape, size = lob.shape, lob.param("size", 1, 0.1, 10)
local COUNT, DOWN = math.floor(5000 * size), vec3(0, -1, 0)
local world = lob.world()
world:collider {}

local function place_of(i) return vec3(i % 100, 5, i // 100) end

local function add_collider(point) return world:collider { shape = shape.box { size = 0.5 }, position = point } end

local function add_body(point) return world:body { size = 0.5, position = point } end

local function drop_each(add)
  local things = {}
  for i = 1, COUNT do things[i] = add(world:raycast(place_of(i), DOWN).point) end
  return things
end

local function changing(add)
  return function()
    return function()
      local things = drop_each(add)
      for i, thing in ipairs(things) do thing.position = world:raycast(place_of(i) + vec3(0.5, 0, 0), DOWN).point end
      for i, thing in ipairs(things) do
        thing:remove()
        world:raycast(place_of(i), DOWN)
      end
    end
  end
end

local function stepping(ticks, change)
  return function()
    for tick = 1, ticks do
      if change then change(tick) end
      world:step(1 / 60)
    end
  end
end

local function inside(sensor_shape)
  world:collider { sensor = true, shape = sensor_shape }
  for i = 0, 199 do
    world:body { position = { i % 20 * 2 - 20, 0.3, i // 20 * 2 - 20 }, velocity = { 1, 0, 0 }, radius = 0.3 }
  end
  return stepping(600)
end

local BOUNCER = { position = { 0, 1e-4, 0 }, bounce = 1 }

-- Each prepares the world, and returns the work to time.
local works = {
  colliders = changing(add_collider),
  bodies = changing(add_body),
  platform = function()
    local platform = drop_each(add_collider)[1]
    return stepping(100000, function(tick) platform:move_to { tick / 20 % 50, 0, 0 } end)
  end,
  sphere_sensor = function() return inside(shape.sphere { radius = 60 }) end,
  mesh_sensor = function() return inside(shape.mesh(lob.mesh.sphere { radius = 60, slices = 200, stacks = 100 })) end,
  heap = function()
    for _ = 1, COUNT // 5 do world:character { position = { 0, 0.9, 0 } } end
    return stepping(5)
  end,
  long_step = function()
    world:body(BOUNCER)
    return function() assert(not pcall(world.step, world, 86400)) end
  end,
  long_prediction = function()
    return function() assert(not pcall(world.predict, world, BOUNCER, 86400)) end
  end,
}

local work = works[lob.param("work", "colliders",
  { "colliders", "bodies", "platform", "sphere_sensor", "mesh_sensor", "heap", "long_step", "long_prediction" })]()

function lob.update()
  local start = os.clock()
  work()
  print(("time %g"):format((os.clock() - start) * 1e3))
end
