-- What an unknown name is answered with, in each place that takes names.
local check = require "check"

local world = lob.world()
local body = world:body {}

local function read(object, name) return function() return object[name] end end
local function option(method, name) return function() world[method](world, { [name] = 1 }) end end
local function define(name) return function() lob[name] = print end end

check.test("a name from LÖVE, Box2D, Godot or p5 gets lob's", function()
  for _, case in ipairs{
    { "init", define "load" }, { "init", define "setup" }, { "init", define "_ready" },
    { "update", define "_physics_process" },
    { "bounce", option("body", "restitution") }, { "bounce_scale", option("collider", "restitution") },
    { "drag", option("body", "damping") }, { "drag", option("particles", "linear_damp") },
    { "sensor", option("collider", "isSensor") }, { "data", option("body", "userData") },
    { "velocity", read(body, "getLinearVelocity") }, { "impulse", read(body, "apply_central_impulse") },
    { "grounded", read(body, "is_on_floor") }, { "remove", read(body, "queue_free") },
    { "step", read(world, "update") }, { "body", read(world, "CreateBody") },
    { "hinge", read(world, "newRevoluteJoint") }, { "strength", option("wheel", "maxMotorTorque") },
    { "turns", option("body", "fixedRotation") }, { "to_world", read(body, "getWorldPoint") },
    { "gfx", read(lob, "graphics") }, { "uniform", read(lob, "random") }, { "vec3", read(lob, "createVector") },
    { "down", read(lob.key, "isDown") }, { "rect", read(lob.screen, "rectangle") },
    { "length2", read(vec3(), "magSq") }, { "normalized", read(vec3(), "normalize") },
  } do
    check.raises(("; did you mean '%s'?"):format(case[1]), case[2])
  end
end)

check.test("any other name gets the choices", function()
  check.raises("unknown option 'texture'; the choices are acceleration, bounce, brake, center_of_mass, data,",
    option("body", "texture"))
  check.raises("'restitution'; the choices are flat, gravity, wind", function() lob.world { restitution = 1 } end)
  check.raises("'keypressed' in lob; the choices are draw, init, update", define "keypressed")
  check.raises("'spline' in lob.curve; the choices are bezier, catmull_rom", read(lob.curve, "spline"))
  check.raises("'audio' in lob; the choices are aim, camera, clamp,", read(lob, "audio"))
  check.raises("'texture' in body; the choices are acceleration, bounce, brake,", read(body, "texture"))
  check.raises("'fourth'; the choices are left, middle, right", function() lob.mouse.down("fourth") end)
  check.raises("'flat'; the choices are high, low", function()
    lob.aim { from = vec3(), to = vec3(1), speed = 9, arc = "flat" }
  end)
end)

check.test("of very many choices, it gets the nearest few", function()
  local function check_few(wanted, ...)
    local list = select(2, pcall(...)):match("; the choices include (.*)")
    check.contains(list, wanted)
    check.equal(select(2, list:gsub(", ", "")), 7, list)
  end
  check_few("darkred", lob.color, "darkrust")
  check_few("escape", lob.key.down, "escapekey")
end)
