-- `lob.aim` and `lob.jump`.
local check, sample = require "check", require "sample"
local aim, down = lob.aim, vec3(0, -10, 0)
math.randomseed(10)

-- Where a real body is after `time`, stepped at `rate`.
local function fly(world, options, velocity, time, rate)
  local body = world:body {
    position = options.from, velocity = velocity, gravity_scale = options.gravity_scale,
    drag = options.drag, quadratic_drag = options.quadratic_drag,
  }
  for _ = 1, math.floor(time * rate) do world:step(1 / rate) end
  world:step(time * rate % 1 / rate)
  return body.position
end

check.test("in a vacuum, the two arcs are at 15 and 75 degrees for half the range", function()
  for arc, angle in pairs { low = math.rad(15), high = math.rad(75) } do
    local velocity, time = aim { from = { 0, 0 }, to = { 20, 0 }, speed = 20, arc = arc, gravity = down }
    check.near(velocity, vec3(vec2.polar(20, angle)))
    check.near(time, 4 * math.sin(angle))
  end
end)

check.test("the very limit of range is in reach, and a hair more is not", function()
  for _, arc in ipairs { "low", "high" } do
    local function at(x) return (aim { from = { 0, 0 }, to = { x, 0 }, speed = 20, arc = arc, gravity = down }) end
    check.near(at(40), vec3(vec2.polar(20, math.pi / 4)), 1e-3)
    check.equal(at(40 + 1e-7), nil)
  end
end)

check.test("in a vacuum, nil comes exactly outside the parabola of safety", function()
  for _ = 1, 500 do
    local to = sample.vec3(50)
    local velocity = aim { from = vec3(), to = to, speed = 20, gravity = down }
    check.equal(velocity ~= nil, to.y <= 20 - to.xz:length2() / 80, to)
  end
end)

check.test("drag limits the range with no gravity too", function()
  local function time_to(x, drag, quadratic_drag)
    return select(2, aim {
      from = { 0, 0 }, to = { x, 0 }, speed = 10, gravity = vec3(), drag = drag, quadratic_drag = quadratic_drag,
    }) or false
  end
  check.near(time_to(9.99, 1, 0), math.log(1000), 1e-6)
  check.equal(time_to(10.01, 1, 0), false)
  check.near(time_to(30, 0, 0.1), math.exp(3) - 1, 1e-6)
end)

check.test("by time and by height", function()
  check.near(aim { from = { 1, 1 }, to = { 7, 1 }, time = 2, gravity = down }, vec3(3, 10, 0))
  local function by_height(y, arc)
    return aim { from = { 0, 0 }, to = { 3, y }, height = 5, arc = arc, gravity = down }
  end
  check.near(vec4(by_height(3.75)), vec4(2, 10, 0, 1.5))
  check.near(vec4(by_height(3.75, "low")), vec4(6, 10, 0, 0.5))
  check.near(vec4(by_height(5)), vec4(3, 10, 0, 1), 1e-4)
  check.equal(by_height(5.001), nil)
  check.near(vec4(aim { from = { 0, 5 }, to = { 3, 0 }, height = 0, gravity = down }), vec4(3, 0, 0, 1))
  check.equal(aim { from = { 0, 0 }, to = { 3, 0 }, height = 1, gravity = vec3() }, nil)
end)

check.test("a target at the muzzle is hit straight up and down", function()
  check.near(vec4(aim { from = vec3(), to = vec3(), speed = 10, gravity = down }), vec4(0, 10, 0, 2))
end)

check.test("a real body lands within 1e-6 of a moving target, through drag and wind", function()
  for i = 0, 95 do
    local world = lob.world { gravity = down + sample.vec3(2), wind = sample.vec3(5) }
    local options = {
      world = world, from = sample.vec3(5), to = sample.vec3(15), target_velocity = sample.vec3(2),
      drag = (i & 1) * 0.3 * math.random(), quadratic_drag = (i >> 1 & 1) * 0.01 * math.random(),
      arc = i & 4 == 0 and "low" or "high", gravity_scale = 0.5 + math.random() / 2,
    }
    local goal = ({ "speed", "time", "height" })[i % 3 + 1]
    options[goal] = ({ speed = 60, time = 0.2 + 4 * math.random(), height = 30 })[goal]
    local velocity, time = aim(options)
    local landing = fly(world, options, assert(velocity, i), time, ({ 30, 60, 144 })[i // 8 % 3 + 1])
    check.near(landing:distance(options.to + options.target_velocity * time), 0, 1e-6, i)
  end
end)

check.test("bad options are named", function()
  local from, to = vec3(), vec3(1)
  check.raises("exactly one of", function() aim { from = from, to = to } end)
  check.raises("exactly one of", function() aim { from = from, to = to, speed = 1, time = 1 } end)
  check.raises("'to' is missing", function() aim { from = from, speed = 1 } end)
  check.raises("did you mean 'high'?", function() aim { from = from, to = to, speed = 1, arc = "hihg" } end)
  check.raises("at most 10000 s", function() aim { from = from, to = to, time = 1e9 } end)
end)

check.test("extreme numbers give a finite launch or nil", function()
  local sizes = { 1e-300, 1e-6, 1, 1, 1e3, 1e300 }
  local function size() return sizes[math.random(#sizes)] end
  for i = 1, 150 do
    local velocity, time = aim {
      from = vec3(), to = sample.vec3(size()), gravity = sample.vec3(size()), drag = i % 2 * size(),
      target_velocity = sample.vec3(size()), [({ "speed", "time", "height" })[i % 3 + 1]] = math.min(size(), 1e4),
    }
    assert(velocity == nil or velocity:length() < math.huge and time > 0 and time <= 1e4, i)
  end
end)

check.test("a jump peaks at its height and its time", function()
  local speed, gravity = lob.jump(2, 0.4)
  check.near(vec2(speed, gravity), vec2(10, 25))
  local world = lob.world { gravity = { 0, -gravity } }
  check.near(fly(world, { from = vec3() }, vec3(0, speed, 0), 0.4, 60), vec3(0, 2, 0))
  check.raises("above 0, got 0", function() return lob.jump(1, 0) end)
end)
