-- Flight is the same at any step rate, and `world:predict` and `lob.aim` agree with it.
local check = require "check"
local shape, uniform = lob.shape, lob.uniform

local ONE_STEP = 0.001
local rates = { 30, 60, 144, ONE_STEP }

-- Steps the world for `seconds`, at `rate` steps a second, and returns all the hits.
local function run(world, seconds, rate)
  local hits, ending = {}, world.time + seconds
  while ending - world.time > 1e-13 do
    world:step(math.min(1 / rate, ending - world.time))
    for _, hit in ipairs(world:hits()) do hits[#hits + 1] = hit end
  end
  return hits
end

check.test("the parabola box is the same at any rate", function()
  for _, rate in ipairs(rates) do
    local world = lob.world{ gravity = vec3(0, -10, 0) }
    local floor = world:collider{ shape = shape.plane() }
    local box = world:body{ position = vec3(0, 0.1, 0), velocity = vec3(0.8, 3, 0), radius = 0.1, brake = 0.8,
      bounce = 0.2, rest_speed = 0.001 }
    check.equal(#run(world, 0.25, rate), 0)
    check.near(box.position, vec3(0.175, 0.5375, 0))
    local hits = run(world, 0.4, rate)
    check.near(box.position, vec3(0.351, 0.1175, 0))
    for _, hit in ipairs(run(world, 0.34, rate)) do hits[#hits + 1] = hit end
    check.equal(box.resting, false)
    check.equal(#run(world, 1.01, rate), 0)
    check.near(box.position, vec3(0.4, 0.1, 0))
    check.equal(box.resting, true)
    check.equal(box.ground, floor)
    check.equal(#hits, 5)
    for i, time in ipairs{ 0.6, 0.72, 0.744, 0.7488, 0.74976 } do
      check.near(hits[i].time, time)
      check.equal(hits[i].body, box)
      check.equal(hits[i].other, floor)
    end
  end
end)

local function playground()
  local world = lob.world{ wind = vec3(1, 0, -2) }
  world:collider{ shape = shape.plane() }
  world:collider{ shape = shape.sphere{ center = vec3(2, 0, 0), radius = 1.5 } }
  world:collider{ shape = shape.box{ center = vec3(-3, 1, 0), size = vec3(1, 9, 6) }, velocity = vec3(0.4, 0, 0) }
  world:collider{ shape = shape.mesh(lob.mesh.octahedron{ radius = 1.5 }), position = vec3(0, 0, 2.5) }
  return world
end

check.test("predict tells what then happens, and changes nothing", function()
  for trial = 1, 24 do
    local world = playground()
    local options = { position = vec3(0, 2.5, 0), velocity = lob.random_direction() * 4, radius = trial % 3 * 0.1,
      bounce = 0.8, friction = 0.1, drag = trial % 2 * 0.3, quadratic_drag = trial // 13 * 0.05 }
    world:step(0.5)
    local imagined = world:predict(options, 2)
    local ball = world:body(options)
    local points, told = world:predict(ball, 2)
    check.equal(ball.position, options.position)
    check.equal(world.time, 0.5)
    check.equal(points[1], options.position)
    check.equal(imagined[#imagined], points[#points])

    local seen = run(world, 2, rates[trial // 3 % 4 + 1])
    check.near(points[#points], ball.position, 1e-6)
    check.equal(#seen > 0, true)
    check.equal(#told, #seen)
    for i, hit in ipairs(seen) do
      check.equal(told[i].other, hit.other)
      check.near(told[i].time, hit.time, 1e-6)
      local nearest = math.huge
      for _, point in ipairs(points) do
        nearest = math.min(nearest, point:distance(hit.point + hit.normal * ball.radius))
      end
      check.near(nearest, 0, 1e-6, "the distance from an impact to the path")
    end
  end
end)

local airs = {
  { "a vacuum", {} },
  { "drag", { drag = 0.4 } },
  { "quadratic drag", { quadratic_drag = 0.02 } },
  { "both drags and wind", { drag = 0.2, quadratic_drag = 0.01 }, vec3(4, 0.5, -3) },
}
local ways = { { speed = 40, arc = "low" }, { speed = 40, arc = "high" }, { time = 1.7 }, { height = 6 } }

for _, air in ipairs(airs) do
  check.test("a launch from aim lands on a still or moving target through " .. air[1], function()
    for trial = 0, 31 do
      local world, way = lob.world{ wind = air[3] }, ways[trial % 4 + 1]
      local from, to = lob.random_direction(), vec3(uniform(5, 15), uniform(-3, 3), uniform(-10, 10))
      local drift = trial < 16 and vec3() or lob.random_direction() * vec3(2, 0.3, 2)
      local velocity, time = lob.aim{ from = from, to = to, target_velocity = drift, world = world, speed = way.speed,
        arc = way.arc, time = way.time, height = way.height,
        drag = air[2].drag, quadratic_drag = air[2].quadratic_drag }
      local ball = world:body{ position = from, velocity = velocity, drag = air[2].drag,
        quadratic_drag = air[2].quadratic_drag }
      run(world, time, rates[trial // 4 % 4 + 1])
      check.near(ball.position:distance(to + drift * time), 0, 1e-6)
    end
  end)
end
