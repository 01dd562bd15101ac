-- Joints and other links as Lua objects: options, defaults, readings, breaking and errors.
local check = require "check"

local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

local function world_with_ball()
  local world = lob.world { gravity = { 0, -10 } }
  return world, world:body { radius = 0.5, mass = 2, turns = true, position = { 1, 2, 3 } }
end

local function link_of(kind, options)
  local world, ball = world_with_ball()
  options.a, options.b = ball, world:body { radius = 0.5, position = { 1, 5, 3 } }
  return world[kind](world, options)
end

local function set_of(names)
  local set = {}
  for name in names:gmatch("%S+") do set[name] = true end
  return set
end

local DISTANCE, JOINT = "break_force break_torque length at_a at_b ", "break_force break_torque anchor collide "
local AXIS = JOINT .. "axis min max speed strength stiffness damping target "
local OPTIONS = {
  spring = set_of(DISTANCE .. "stiffness damping"), rod = set_of(DISTANCE), rope = set_of(DISTANCE),
  hinge = set_of(AXIS), slider = set_of(AXIS), socket = set_of(JOINT .. "axis cone twist"), weld = set_of(JOINT),
  wheel = set_of(AXIS .. "up steer"),
}
local VALUES = {
  break_force = 1, break_torque = 2, length = 3, at_a = X, at_b = Y, anchor = Z, collide = true, axis = -X, min = -4,
  max = 5, speed = 0, strength = 0, stiffness = 6, damping = 7, target = -8, cone = 0.5, twist = 0, up = -Y, steer = 1,
}

check.test("each kind has its own options, as fields too, and no others", function()
  for kind, has in pairs(OPTIONS) do
    for name, value in pairs(VALUES) do
      local link, note = link_of(kind, {}), kind .. "." .. name
      check.equal(link.kind, kind)
      if has[name] then
        link[name] = value
        check.equal(link[name], value, note)
        check.equal(link_of(kind, { [name] = value })[name], value, note)
        link.a:remove()
        check.equal(link[name], value, note)
      else
        check.equal(link[name], nil, note)
        check.raises(("a %s has no %s; a "):format(kind, name), function() link[name] = value end)
        check.raises(("unknown option '%s'"):format(name), function() link_of(kind, { [name] = value }) end)
      end
    end
  end
  check.raises("did you mean 'strength'?", function() link_of("hinge", { strenght = 1 }) end)
end)

check.test("a joint's defaults", function()
  local world, ball = world_with_ball()
  local wheel = world:wheel { a = ball }
  for name, wanted in pairs {
    a = ball, anchor = vec3(1, 2, 3), axis = Z, up = Y, stiffness = 0, damping = 0, target = 0, steer = 0,
    collide = false, angle = 0, offset = 0, force = vec3(), torque = vec3(), removed = false, world = world,
  } do
    check.equal(wheel[name], wanted, name)
  end
  for name in pairs(set_of "b speed min max strength break_force break_torque") do
    check.equal(wheel[name], nil, name)
  end
  check.equal(world:slider { a = ball }.axis, X)
  check.equal(world:hinge { a = ball, axis = { 0, 3, 0 } }.axis, Y)
  check.equal(tostring(wheel), 'link{ kind = "wheel" }')
end)

check.test("nil or infinity lifts a limit, and nil stops a motor", function()
  for name in pairs(set_of "min max strength cone twist break_force break_torque speed") do
    local link = link_of(OPTIONS.hinge[name] and "hinge" or "socket", { [name] = VALUES[name] })
    link[name] = nil
    check.equal(link[name], nil, name)
    if name ~= "speed" then
      link[name] = VALUES[name]
      link[name] = name == "min" and -math.huge or math.huge
      check.equal(link[name], nil, name)
    end
  end
end)

check.test("bad values are refused, and change nothing", function()
  local wheel = link_of("wheel", { min = -1, max = 1 })
  for _, case in ipairs {
    { "break_force", 0 }, { "break_torque", -1 }, { "strength", -1 }, { "min", math.huge }, { "max", 0 / 0 },
    { "speed", math.huge }, { "speed", false }, { "axis", vec3() }, { "up", vec3() }, { "min", 2 }, { "collide", 1 },
  } do
    local name, before = case[1], wheel[case[1]]
    check.raises(name, function() wheel[name] = case[2] end)
    check.raises(name, function() link_of("wheel", { max = 1, [name] = case[2] }) end)
    check.equal(wheel[name], before, name)
  end
  for name in pairs(set_of "angle offset force torque kind") do
    check.raises("read-only", function() wheel[name] = 0 end)
  end
end)

check.test("a joint's ends are bodies of its world, and stay so", function()
  local world, ball = world_with_ball()
  check.raises("the option 'a' is missing", function() world:hinge() end)
  check.raises("a body, or nil for the world", function() world:hinge { a = ball, b = X } end)
  check.raises("two different bodies", function() world:weld { a = ball, b = ball } end)
  check.raises("another world", function() world:socket { a = ball, b = lob.world():body() } end)
  check.raises("'at_b' needs 'b' to be a body", function() world:rod { a = ball, b = X, at_b = Y } end)
  local hinge, other = world:hinge { a = ball }, world:body()
  check.raises("a hinge's bodies cannot be changed", function() hinge.a = other end)
  check.raises("a hinge's bodies cannot be changed", function() hinge.b = other end)
end)

check.test("angle and offset are of a relative to b, and nil where there is none", function()
  local hinge, slider = link_of("hinge", {}), link_of("slider", {})
  hinge.a.rotation = quat.axis_angle(Z, 0.5)
  slider.b.position = slider.b.position + 2 * X
  check.near(hinge.angle, 0.5)
  check.near(slider.offset, -2)
  assert(hinge.offset == nil and slider.angle == nil and link_of("rod", {}).angle == nil)
  hinge.axis = -Z
  check.near(hinge.angle, -0.5)
end)

check.test("a length is measured between at_a and at_b", function()
  check.near(link_of("rod", { at_a = { 4, 0, 0 }, at_b = { 0, 0, 12 } }).length, 13)
end)

check.test("a link that holds a body reads its weight, and a weld the moment of that", function()
  local world, ball = world_with_ball()
  local weld = world:weld { a = ball, anchor = ball.position - X }
  local rope = world:rope { a = world:body { mass = 3 }, b = Y }
  world:step(1)
  check.near(weld.force, 20 * Y, 1e-3)
  check.near(weld.torque, 20 * Z, 1e-3)
  check.near(rope.force, 30 * Y, 1e-3)
end)

check.test("a motor turns a hinge at its speed", function()
  local world, ball = world_with_ball()
  local hinge = world:hinge { a = ball, speed = 4 }
  world:step(2)
  check.near(hinge.angle, 8, 1e-2)
end)

check.test("a broken link is removed, keeps its fields, and is not the link that takes its place", function()
  local world, ball = world_with_ball()
  local hinge = world:hinge { a = ball, break_force = 21, data = "mine" }
  world:step(0.5)
  check.equal(hinge.removed, false)
  hinge.max, hinge.break_force = 2, 19
  world:step(0.5)
  local rope = world:rope { a = ball, b = vec3(), length = 99 }
  for name, wanted in pairs { removed = true, kind = "hinge", a = ball, max = 2, break_force = 19, data = "mine" } do
    check.equal(hinge[name], wanted, name)
  end
  hinge.break_force = 1
  hinge:remove()
  assert(not rope.removed and rope.break_force == nil and hinge.force == vec3())
  ball:remove()
  check.equal(rope.removed, true)
end)

check.test("neither its world nor its body keeps a broken link alive", function()
  local world, ball = world_with_ball()
  local held = setmetatable({ world:weld { a = ball, break_force = 1 } }, { __mode = "v" })
  collectgarbage()
  assert(held[1])
  world:step(0.1)
  collectgarbage()
  assert(not held[1] and not ball.removed)
end)
