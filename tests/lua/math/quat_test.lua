-- `quat`: constructors, operators and methods.
local check, sample = require "check", require "sample"
local pi, X, Y, Z = math.pi, vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
local orders = { "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX" }
math.randomseed(2)

check.test("turns are right-handed, and a product applies its right side first", function()
  local about_z, about_y = quat.axis_angle(Z, pi / 2), quat.axis_angle({ 0, 5, 0 }, pi / 2)
  check.near(about_z * X, Y)
  check.near(about_y * X, -Z)
  check.near(about_y * about_z * X, Y)
  check.near(about_z * about_y * X, -Z)
  check.near(about_z * vec2(1, 0), Y)
  check.equal(quat(), quat(0, 0, 0, 1))
  check.equal(quat(1, 2, 3, 4):dot(quat(5, 6, 7, 8)), 70)
end)

check.test("Euler angles multiply in the order named", function()
  check.near(quat.euler(0.3, 0.5, 0.7), quat(0.219896, 0.180146, 0.363237, 0.887272), 1e-6)
  local c, s = math.cos, math.sin
  local turns = {
    X = mat3(1, 0, 0, 0, c(0.3), -s(0.3), 0, s(0.3), c(0.3)),
    Y = mat3(c(0.5), 0, s(0.5), 0, 1, 0, -s(0.5), 0, c(0.5)),
    Z = mat3(c(0.7), -s(0.7), 0, s(0.7), c(0.7), 0, 0, 0, 1),
  }
  for _, order in ipairs(orders) do
    local product = turns[order:sub(1, 1)] * turns[order:sub(2, 2)] * turns[order:sub(3, 3)]
    check.near(mat3(quat.euler(0.3, 0.5, 0.7, order)), product, 1e-15, order)
    check.near(vec3(quat.euler(0.3, 0.5, 0.7, order):to_euler(order)), vec3(0.3, 0.5, 0.7), 1e-14, order)
  end
  check.raises("did you mean 'XYZ'?", function() return quat.euler(0, 0, 0, "xyz") end)
end)

check.test("Euler angles give the turn back, at and near gimbal lock too", function()
  for _, order in ipairs(orders) do
    for i = 1, 200 do
      local angles = sample.vec3(pi)
      local lock = (pi / 2 - 10 ^ -(i % 20)) * (i % 3 == 0 and -1 or 1)
      if i > 100 then angles = angles:with { [order:sub(2, 2):lower()] = lock } end
      local q = quat.euler(angles.x, angles.y, angles.z, order)
      local x, y, z = q:to_euler(order)
      check.near(quat.euler(x, y, z, order):angle(q), 0, 1e-11, order)
    end
  end
end)

check.test("inverses and axis-angle pairs go there and back", function()
  for _ = 1, 300 do
    local q, v = sample.rotation(), sample.vec3()
    check.near(q:inverse() * (q * v), v, 1e-14)
    check.near(quat.axis_angle(q:to_axis_angle()):angle(q), 0, 1e-14)
    check.near(mat4(q) * v, q * v, 1e-14)
  end
  for _, size in ipairs { 1e-200, 1, 1e200 } do
    local q = quat(size, 2 * size, 3 * size, 4 * size)
    check.near(q * q:inverse(), quat(), 1e-15)
  end
  check.equal(quat(0, 0, 0, 0):inverse(), nil)
  check.equal(quat(0, 0, 0, 0):normalized(), quat())
  check.equal(vec4(quat():to_axis_angle()), vec4(1, 0, 0, 0))
end)

check.test("between takes the shortest way, to opposite directions too", function()
  for i = 1, 400 do
    local from = sample.vec3()
    local to = i % 2 == 0 and sample.vec3() or -3 * from + sample.vec3(10 ^ -(i % 21))
    local q = quat.between(from, to)
    check.near(q * from:normalized(), to:normalized(), 1e-14)
    check.near(q:angle(quat()), from:angle(to), 1e-14)
  end
  check.equal(quat.between(vec3(), X), quat())
  check.equal(quat.between(X, X), quat())
end)

check.test("look aims -Z and keeps the horizon level", function()
  for _ = 1, 300 do
    local forward = sample.vec3()
    local q = quat.look(forward)
    check.near(q * -Z, forward:normalized(), 1e-14)
    check.near((q * X).y, 0, 1e-14)
    assert((q * Y).y > 0)
  end
  for _, up in ipairs { X, Y, Z, -Y, vec3(1, 2, 3) } do check.near(quat.look(up, up) * -Z, up:normalized()) end
  check.equal(quat.look(vec3()), quat())
end)

check.test("slerp goes the short way at a steady speed", function()
  check.near(quat.axis_angle(Y, math.rad(10)):slerp(quat.axis_angle(Y, math.rad(350)), 0.5):angle(quat()), 0, 1e-15)
  for _ = 1, 300 do
    local a, b, t = sample.rotation(), sample.rotation(), math.random()
    check.near(a:angle(a:slerp(b, t)), t * a:angle(b), 1e-14)
    check.near(b:angle(a:slerp(b, t)), (1 - t) * a:angle(b), 1e-14)
    check.near(a:slerp(a, t), a, 1e-15)
  end
end)

check.test("what is not a rotation is refused", function()
  check.raises("wanted a direction, got vec3(0, 0, 0)", function() return quat.axis_angle(vec3(), 1) end)
  check.raises("wanted a finite number, got NaN", function() return quat(0 / 0, 0, 0, 1) end)
  check.raises("wanted a rotation", function() return quat(0, 0, 0, 0) * X end)
  check.raises("wanted a quat or a vec3, got 2", function() return quat() * 2 end)
  check.raises("would not be finite", function() return quat(1e200, 0, 0, 0) * quat(1e200, 0, 0, 0) end)
end)
