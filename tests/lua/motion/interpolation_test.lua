-- `lob.lerp`, `lob.clamp`, `lob.remap`, `lob.move_toward`, `lob.damp` and `lob.damp_spring`.
local check, sample = require "check", require "sample"
local Y = vec3(0, 1, 0)
math.randomseed(6)

check.test("lerp is exact at its ends, for every kind of value", function()
  check.equal(lob.lerp(0.1, 0.7, 0), 0.1)
  check.equal(lob.lerp(0.1, 0.7, 1), 0.7)
  check.equal(lob.lerp(2, 4, 1.5), 5)
  check.equal(lob.lerp(-1e308, 1e308, 0.5), 0)
  check.equal(lob.lerp(vec3(), { 2, 4 }, 0.5), vec3(1, 2, 0))
  check.near(lob.lerp(quat(), quat.axis_angle(Y, 2), 0.25), quat.axis_angle(Y, 0.5))
  check.equal(lob.lerp(lob.color("black"), "red", 0.5), lob.color(0.5, 0, 0))
  check.raises("wanted a number, got vec2(0, 0)", function() return lob.lerp(1, vec2(), 0) end)
  check.raises("wanted a number or a vector, got nil", function() return lob.lerp(nil, 1, 0) end)
  check.raises("would not be finite", function() return lob.lerp(0, 1e308, 10) end)
end)

check.test("clamp and remap", function()
  check.equal(tostring(lob.clamp(7, 1, 3)), "3")
  check.equal(lob.clamp(-7, 1, math.huge), 1)
  check.equal(lob.clamp(2.5, 1, 3), 2.5)
  check.equal(lob.clamp(vec3(-2, 0.5, 9), 0, vec3(1, 1, 5)), vec3(0, 0.5, 5))
  check.raises("min (3) is above max (1)", function() return lob.clamp(2, 3, 1) end)
  check.raises("got NaN", function() return lob.clamp(0 / 0, 0, 1) end)
  check.equal(lob.remap(15, 10, 20, 100, 0), 50)
  check.equal(lob.remap(0, 20, 10, vec2(), vec2(1, 2)), vec2(2, 4))
  check.raises("has no width", function() return lob.remap(1, 2, 2, 0, 1) end)
end)

check.test("move_toward stops exactly on the target", function()
  check.equal(lob.move_toward(5, 1, 1.5), 3.5)
  check.equal(lob.move_toward(0.1, 0.7, 9), 0.7)
  check.equal(lob.move_toward(vec2(1), vec2(1), 0), vec2(1))
  check.near(lob.move_toward(vec2(), vec2(30, 40), 5), vec2(3, 4))
  local turn = quat.axis_angle(Y, 2)
  check.near(lob.move_toward(quat(), turn, 0.5), quat.axis_angle(Y, 0.5))
  check.equal(lob.move_toward(quat(), turn, 3), turn)
  check.raises("got -1", function() return lob.move_toward(0, 1, -1) end)
end)

check.test("damp halves the gap each half-life, at every rate", function()
  for _, rate in ipairs { 1, 30, 60, 144 } do
    local x, v, q = 9, vec3(9), quat.axis_angle(Y, 2)
    for _ = 1, rate do
      x, v = lob.damp(x, 1, 0.25, 1 / rate), lob.damp(v, Y, 0.25, 1 / rate)
      q = lob.damp(q, quat(), 0.25, 1 / rate)
    end
    check.near(x, 1.5)
    check.near(v, vec3(9 / 16, 1.5, 9 / 16))
    check.near(q, quat.axis_angle(Y, 2 / 16))
  end
  check.equal(lob.damp(3, 7, 0, 0.1), 7)
  check.equal(lob.damp(3, 7, 1, 0), 3)
  check.raises("0 or more, got -1", function() return lob.damp(0, 1, 1, -1) end)
end)

-- The midpoint rule in small steps, as an independent answer.
local function integrate_spring(x, v, hertz, ratio, seconds)
  local w, steps = 2 * math.pi * hertz, 20000
  local h = seconds / steps
  for _ = 1, steps do
    local half_x, half_v = x + v * h / 2, v - (w * w * x + 2 * ratio * w * v) * h / 2
    x, v = x + half_v * h, v - (w * w * half_x + 2 * ratio * w * half_v) * h
  end
  return vec2(x, v)
end

check.test("damp_spring solves the spring's equation, at every rate", function()
  for _, ratio in ipairs { 0, 0.3, 1 - 1e-12, 1, 1 + 1e-12, 2, 20 } do
    local start, hertz = sample.vec3(2), 0.2 + math.random()
    local first
    for _, rate in ipairs { 1, 30, 60, 144 } do
      local x, v = start.x, start.y
      for _ = 1, rate do x, v = lob.damp_spring(x, v, start.z, hertz, ratio, 1 / rate) end
      first = first or vec2(x, v)
      check.near(vec2(x, v), first, 1e-12, ratio)
    end
    check.near(first - vec2(start.z, 0), integrate_spring(start.x - start.z, start.y, hertz, ratio, 1), 1e-5, ratio)
  end
end)

check.test("damp_spring takes vectors and extremes", function()
  local value, velocity = lob.damp_spring(vec2(1, 2), vec2(), vec2(), 1, 0, 0.25)
  check.near(vec4(value, velocity), vec4(0, 0, -2, -4) * math.pi)
  check.equal(vec2(lob.damp_spring(1, 2, 50, 0, 1, 3)), vec2(7, 2))
  for _, ratio in ipairs { 0.5, 1, 1e6 } do check.equal(vec2(lob.damp_spring(1, 2, 5, 1e6, ratio, 1e6)), vec2(5, 0)) end
end)
