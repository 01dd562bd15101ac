-- Attractors as Lua objects.
local check = require "check"

-- At radius 5 and strength 20, a circular orbit has speed 2 and takes 5π seconds.
local function orbit()
  local world = lob.world { gravity = { 0, 0 } }
  local sun = world:attractor { position = { 1, 0 }, strength = 20 }
  return world, sun, world:body { position = { 6, 0 }, velocity = { 0, 2 } }
end

check.test("a body keeps to a circular orbit, and so does its prediction", function()
  local world, _, planet = orbit()
  check.near(select(3, world:predict(planet, 2.5 * math.pi)).position, vec3(-4, 0, 0), 1e-5)
  for _ = 1, 100 do world:step(1.25 * math.pi / 100) end
  check.near(planet.position, vec3(1, 5, 0), 1e-5)
end)

check.test("writing an attractor's fields, or removing it, changes the pull", function()
  local world, sun, planet = orbit()
  sun.position, sun.strength = vec2(7, 0), 4
  world:step(math.pi / 2)
  check.near(planet.position, vec3(8, 0, 0), 1e-5)
  sun:remove()
  world:step(1)
  check.near(planet.position, vec3(8, -2, 0), 1e-5)
end)

check.test("an attractor's options are fields, which outlast removal", function()
  local world = lob.world()
  local plain, given = world:attractor(), world:attractor { position = { 1, 2 }, strength = -3, radius = 4, data = 5 }
  check.equal(vec2(plain.strength, plain.radius), vec2(1, 0.01))
  for _, removed in ipairs { false, true } do
    check.equal(vec3(given.strength, given.radius, given.data), vec3(-3, 4, 5))
    check.equal(given.position, vec3(1, 2, 0))
    check.equal(given.world, world)
    check.equal(given.removed, removed)
    given:remove()
  end
  check.equal(tostring(plain), "attractor{ position = vec3(0, 0, 0), strength = 1.0 }")
  check.raises("bad 'radius'", function() plain.radius = 0 end)
  check.raises("bad 'strength' in 'attractor'", function() world:attractor { strength = 0 / 0 } end)
end)

check.test("inside the core a body is a damped oscillator, however quick", function()
  local world = lob.world { gravity = { 0, -1e6, 0 } }
  world:attractor { position = { 1, 2, 3 }, strength = 1e8, radius = 1 }
  local body = world:body { position = { 1.5, 1.99, 3 }, drag = 2 }
  world:step(1)
  local rate = math.sqrt(1e8 - 1)
  check.near(body.position, vec3(1 + 0.5 / math.exp(1) * (math.cos(rate) + math.sin(rate) / rate), 1.99, 3), 1e-9)
end)

check.test("a body in the core still hits what is there", function()
  local world = lob.world { gravity = vec3() }
  world:attractor { strength = 100, radius = 1 }
  world:collider {}
  world:body { position = { 0, 0.5, 0 }, bounce = 1 }
  world:step(0.2)
  check.near(world:hits()[1].time, math.pi / 20, 1e-8)
end)
