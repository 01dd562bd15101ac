-- What a save or a rewind does to turning bodies and joints. A tick steps the world by 0.1 s, so an edit comes at 1 s
-- and is checked at 1.1 s. There is no gravity.
local check, driver, saves = require "check", require "driver", require "reload.saves"
local keeps, replays, wins, expect = saves.keeps, saves.replays, saves.wins, saves.expect

local scene = saves.world_scenes("local shape, world = lob.shape, lob.world{ gravity = vec3(), flat = false }", 2, 3)

-- Bodies

local TOP = "local top = world:body{ radius = 1, mass = 5, turns = true, spin = vec3(0, 0, 1) } --END\n"
local ANGLE = "2 * math.atan(top.rotation.z, top.rotation.w)"
local SPINNING = scene(TOP, "top.inertia, " .. ANGLE)

keeps("the mass of a turning body", { scene = SPINNING, edit = { "mass = 5", "mass = 10" }, out = "4,4,4 1.1" })
keeps("a ball that becomes a box", { scene = SPINNING, edit = { "radius = 1", "size = 6" }, out = "30,30,30 1.1" })
keeps("a ball that becomes a shape",
  { scene = SPINNING, edit = { "radius = 1", "shape = shape.box{ size = 6 }" }, out = "30,30,30 1.1" })
keeps("a box that becomes a ball",
  { scene = SPINNING:gsub("radius = 1", "size = 6"), edit = { "size = 6", "radius = 1" }, out = "2,2,2 1.1" })
keeps("a shape that becomes a ball", { scene = SPINNING:gsub("radius = 1", "shape = shape.box()"),
  edit = { "shape = shape.box()", "radius = 1" }, out = "2,2,2 1.1" })
keeps("a turning ball that becomes a point",
  { scene = SPINNING, edit = { "radius = 1, mass = 5, turns = true", "mass = 5" }, out = "0,0,0 1.1" })
keeps("an inertia that a body lacked", { scene = SPINNING, edit = { "mass", "inertia = 7, mass" }, out = "7,7,7 1.1" })
keeps("an inertia that is deleted",
  { scene = SPINNING:gsub("mass", "inertia = 7, mass"), edit = { "inertia = 7, ", "" }, out = "2,2,2 1.1" })
keeps("a radius, after the run has changed the mass", { edit = { "radius = 1", "radius = 2" }, out = "16,16,16",
  scene = scene(TOP, "top.inertia", "top.mass = 10") })
keeps("a body that now turns", { edit = { "turns = false", "turns = true" }, out = "0,0,1.2", scene = scene(
  TOP:gsub("turns = true", "turns = false, torque = vec3(0, 0, 4)"), "top.spin") })
keeps("a new turning body", { scene = scene(TOP, "new and new.rotation * vec3(1, 0, 0)"), out = "0.54,0.84,0",
  edit = { "--END", "new = world:body{ size = 1, turns = true, position = vec3(9), spin = vec3(0, 0, 10) }" } })
keeps("a deleted turning body", { scene = scene(TOP .. "world:body{ size = 1, turns = true, position = vec3(9) }",
  "#world:bodies(), " .. ANGLE), edit = { "world:body{ size = 1, turns = true, position = vec3(9) }", "" } })
replays("the rotation of a body that has turned",
  { scene = SPINNING, edit = { "mass", "rotation = quat(0, 0, 1, 1), mass" }, reason = "top.rotation changed" })
replays("a world that becomes flat",
  { scene = SPINNING, edit = { "flat = false", "flat = true" }, reason = "world.flat changed" })

local PARTS = "{ shape.sphere{ center = vec3(-1, 0, 0) }, shape.sphere{ center = vec3(3, 0, 0) } }"
local DUMBBELL = scene("local b = world:body{ turns = true, shape = " .. PARTS .. " } -- note", "b.center_of_mass")
keeps("an unchanged list of shapes", { scene = DUMBBELL, edit = { "-- note", "-- other note" }, out = "1,0,0" })
keeps("one of a body's shapes", { scene = DUMBBELL, edit = { "vec3(3", "vec3(5" }, out = "2,0,0" })
keeps("a shape that the run has put in a body's list", { edit = { "vec3(3", "vec3(5" }, out = "2,0,0", scene = scene(
  "local parts, b = " .. PARTS, "b.center_of_mass", "b = b or world:body{ shape = parts }") })
keeps("a new body with a list of shapes", { scene = scene(TOP, "new and new.center_of_mass, new and #new.shape"),
  edit = { "--END", "new = world:body{ position = vec3(9), shape = " .. PARTS .. " }" }, out = "1,0,0 2" })
keeps("a collider's spin", { edit = { "vec3(0, 0, 1)", "vec3(0, 0, 11)" }, out = "2.1", scene = scene(
  "local top = world:collider{ shape = shape.box(), spin = vec3(0, 0, 1) }", ANGLE) })

check.test("a mass that is edited twice leaves the inertia a uniform solid's", function()
  driver.start(SPINNING)
  driver.advance(10)
  expect(driver.edit("mass = 5", "mass = 10"), "kept state")
  expect(driver.edit("radius = 1", "radius = 2"), "kept state")
  driver.advance(1)
  check.equal(driver.eval "out", "16,16,16 1.1")
end)

-- A joint's options

local HINGED = scene(TOP .. "local hinge = world:hinge{ a = top, min = -5, max = 5 }", "hinge.angle, top.spin.z")
local DRIVEN = HINGED:gsub("max = 5", "max = 5, speed = 1")

keeps("a hinge's limit", { scene = HINGED, edit = { "max = 5", "max = 1.05" }, out = "1.05 0" })
keeps("limits that both pass the old max", { scene = scene(TOP .. "local h = world:hinge{ a = top, min = -1, max = 0 }",
  "h.min, h.max"), edit = { "min = -1, max = 0", "min = 1, max = 2" }, out = "1 2" })
keeps("limits that both pass the old min", { scene = scene(TOP .. "local h = world:hinge{ a = top, min = 0, max = 1 }",
  "h.min, h.max"), edit = { "min = 0, max = 1", "min = -2, max = -1" }, out = "-2 -1" })
keeps("a limit that is deleted", { scene = HINGED:gsub("top.spin.z", "hinge.max"), edit = { ", max = 5", "" } })
keeps("a motor's speed", { scene = DRIVEN, edit = { "speed = 1", "speed = 3" }, out = "1.3 3" })
keeps("a new motor", { scene = HINGED, edit = { "max = 5", "max = 5, speed = -2" }, out = "0.8 -2" })
keeps("a motor that is deleted",
  { scene = DRIVEN:gsub("top.spin.z", "hinge.speed"), edit = { ", speed = 1", "" }, out = "1.1 nil" })
replays("a motor's speed that the run has set", { edit = { "speed = 1", "speed = 3" }, reason = "hinge.speed changed",
  scene = DRIVEN:gsub("world:step", "hinge.speed = 2 %0") })
replays("a limit of hinges that the run makes", { edit = { "max = 5", "max = 0.5" }, reason = "max changed",
  scene = scene(TOP, "hinge.angle", "hinge = hinge or world:hinge{ a = top, max = 5 }") })

-- The pair drifts 10 m before the edit, and the anchor is still read where they were joined.
local PAIR = [[
  local a = world:body{ radius = 0.5, turns = true, velocity = vec3(10, 0, 0) }
  local b = world:body{ radius = 0.5, turns = true, velocity = vec3(10, 0, 0), position = vec3(0, 2, 0) } --END
]]
local JOINED = PAIR .. "local joint = world:hinge{ a = a, b = b, anchor = vec3(0, 1, 0) }"
-- At the edit, `a` is struck toward `b`. If they are joined, each gains half of 0.2 m/s.
local KICK = "if lob.tick() == 11 then a:impulse(vec3(0, 0.2, 0)) end"
local PLACES = "a.position, b.position"

keeps("an anchor, on bodies that have moved together",
  { scene = scene(JOINED, PLACES .. ", joint.anchor", KICK), edit = { "vec3(0, 1, 0)", "vec3(0, 0.5, 0)" },
    out = "11,0.01,0 11,2.01,0 0,0.5,0" })

-- Joints that come and go

keeps("a new joint between bodies that have moved together", { scene = scene(PAIR, PLACES, KICK),
  edit = { "--END", "world:socket{ a = a, b = b, anchor = vec3(0, 1, 0) }" }, out = "11,0.01,0 11,2.01,0" })
keeps("a deleted joint", { scene = scene(JOINED, PLACES, KICK), out = "11,0.02,0 11,2,0",
  edit = { "local joint = world:hinge{ a = a, b = b, anchor = vec3(0, 1, 0) }", "" } })
keeps("a hinge that becomes a weld", { scene = scene(JOINED, "joint.kind, " .. PLACES, KICK),
  edit = { ":hinge", ":weld" }, out = "weld 11,0.01,0 11,2.01,0" })
keeps("a new body on a new hinge", { scene = scene(TOP, "new and new.angle"), out = "0.2", edit = { "--END",
  "new = world:hinge{ a = world:body{ size = 1, turns = true, position = vec3(9) }, speed = 2 }" } })
keeps("the place of a hinged body that has lain still", { edit = { "3, 0", "4, 0" }, out = "4,0,0 4,0,0", scene = scene(
  "local door = world:body{ size = 1, turns = true, position = vec3(3, 0, 0) } local h = world:hinge{ a = door }",
  "door.position, h.anchor") })
replays("a new joint to the world, on a body that has moved", { scene = scene(PAIR, PLACES),
  edit = { "--END", "world:hinge{ a = a }" }, reason = "world has a new hinge on a body that has moved" })
replays("a new weld on a body that has turned", { scene = SPINNING,
  edit = { "--END", "world:weld{ a = top }" }, reason = "world has a new weld on a body that has moved" })
wins("a new hinge measures its angle from set-up's pose", { scene = scene(TOP, "new and new.angle"),
  edit = { "--END", "new = world:hinge{ a = top }" }, reason = "a new hinge", out = "1.1" })
keeps("a rod under load that becomes a rope", { edit = { ":rod", ":rope" }, out = "rope 0,-2,0", scene = scene(
  "link = world:rod{ a = world:body{ acceleration = vec3(0, 2, 0) }, b = vec3(0, -1, 0) }", "link.kind, link.force") })

local SNAPPED = scene([[
  local load = world:body{ radius = 1, turns = true, acceleration = vec3(9, 0, 0) }
  local weld = world:weld{ a = load, break_force = 5 } -- note]], "weld.removed, weld.break_force, load.position.x > 4")
keeps("a broken joint", { scene = SNAPPED, edit = { "-- note", "-- other note" }, out = "true 5 true" })
keeps("a broken joint, with a higher limit",
  { scene = SNAPPED, edit = { "force = 5", "force = 50" }, out = "true 50 true" })
keeps("a broken joint, and a new link that takes its index", { scene = SNAPPED, out = "true 5 true",
  edit = { "-- note", "world:rope{ a = load, b = vec3(), length = 99 }" } })

-- Time

check.test("any mix of rewinds and look-aheads leaves joints, whole and broken, as a straight run does", function()
  driver.start [[
    local shape, world = lob.shape, lob.world()
    world:collider()
    local paddle = world:collider{ shape = shape.box{ size = vec3(3, 0.2, 1) }, position = vec3(0, 1, 0) }
    local kinds, joints, last = { "hinge", "slider", "socket", "weld", "wheel" }, {}, nil
    local rock = shape.hull(lob.mesh.box{ size = 0.4 })
    function lob.update(dt)
      if lob.tick() % 12 == 1 then
        local body = world:body{ position = lob.random_direction() + vec3(0, 4, 0), turns = true, friction = 0.5,
          shape = { rock, shape.capsule{ radius = 0.1 } }, spin = lob.random_direction() }
        local kind = kinds[#joints % 5 + 1]
        joints[#joints + 1] = world[kind](world, { a = body, b = last, break_force = 30 })
        last = body
        if #world:bodies() > 6 then world:bodies()[1]:remove() end
      end
      paddle:move_to(vec3(0, 1, 0), quat.axis_angle(vec3(0, 0, 1), lob.time()))
      world:step(dt)
      lob.trace("last", last)
    end
    function lob.draw() lob.gfx.world(world) end
    function state()
      local parts = {}
      for i, joint in ipairs(joints) do
        parts[i] = ("%s %a %a %a"):format(joint.removed, joint.force.y, joint.a.rotation.w, joint.a.position.x)
      end
      return table.concat(parts, " ")
    end]]
  math.randomseed(6)
  local straight = {}
  for at = 1, 300 do
    assert(driver.advance(1), driver.status().message)
    straight[at] = at % 50 == 0 and driver.eval "state()"
  end
  for _ = 1, 10 do
    local goal, played = math.random(6) * 50, math.random(0, 40)
    driver.seek(math.random(0, 300))
    driver.look_ahead(math.random(60))
    driver.seek(goal - played)
    driver.advance(played)
    check.equal(driver.eval "state()", straight[goal])
  end
end)
