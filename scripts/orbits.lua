-- Planets circle a sun that is an attractor, and a ship's predicted path bends as you fire its engine.
local gfx, key, param = lob.gfx, lob.key, lob.param

local strength, thrust = param("sun strength", 120, 30, 300), param("thrust", 0.4, 0.1, 3)
local foresight = param("seconds ahead", 12, 1, 30)

local SPACE, IN_FRONT = lob.color("#14171f"), vec3(0, 0, 1)
local dart = lob.mesh.new{ vertices = { vec2(0, 0.4), vec2(-0.22, -0.25), vec2(0, -0.1), vec2(0.22, -0.25) },
  faces = { { 1, 2, 3, 4 } } }
local world = lob.world{ flat = true, gravity = vec3() }
local sun = world:attractor{ strength = strength, radius = 0.7 }
local exhaust = world:particles{ life = 0.35 }
lob.camera:set{ position = vec3(0, -0.5, 30), target = vec3(0, -0.5, 0), ortho = 24 }

-- A body at its farthest from the sun. An eccentricity of 0 gives a circle.
local function orbiter(distance, angle, eccentricity)
  local speed = math.sqrt(strength * (1 - eccentricity) / distance)
  return world:body{ position = vec2.polar(distance, angle), velocity = vec2.polar(speed, angle + math.pi / 2) }
end

local planets = {
  { body = orbiter(2.3, 1, 0.1), radius = 0.15, color = lob.color("#e88b8b"), trail = {} },
  { body = orbiter(5.4, 4, 0), radius = 0.3, color = lob.color("#6cb6e0"), trail = {} },
  { body = orbiter(9.6, -0.8, 0.05), radius = 0.45, color = lob.color("#b49ad8"), trail = {} },
}
local belt = {}
for i = 1, 150 do belt[i] = orbiter(7 + 0.8 * math.random(), 2 * math.pi * math.random(), 0.03 * math.random()) end

local function launch() return orbiter(13, 3.3, 0.55) end
local ship = launch()

function lob.update(dt)
  if key.pressed("space") or ship.position:length() < sun.radius or ship.position:length() > 40 then
    ship:remove()
    ship = launch()
  end
  local ahead = ship.velocity:normalized()
  local burn = (ahead * key.axis("down", "up") + vec3(ahead.y, -ahead.x, 0) * key.axis("left", "right")):normalized()
  ship.acceleration = burn * thrust
  world:step(dt)
  if burn ~= vec3() then exhaust:add(ship.position, ship.velocity - burn * 4 + lob.random_direction() * 0.8) end

  for _, planet in ipairs(planets) do
    local lap = 2 * math.pi * planet.body.position:length() / planet.body.velocity:length()
    table.insert(planet.trail, planet.body.position)
    while #planet.trail * dt > math.min(0.6 * lap, 8) do table.remove(planet.trail, 1) end
  end
end

function lob.draw()
  gfx.disc(sun.position, sun.radius, "#f2c179")
  for _, rock in ipairs(belt) do gfx.point(rock, { color = "#6b7896", width = 2.5 }) end
  for _, planet in ipairs(planets) do
    local trail = planet.trail
    for i = 2, #trail do
      gfx.line(trail[i - 1], trail[i], { color = SPACE:mix(planet.color, 0.7 * i / #trail), width = 1.5 })
    end
    gfx.disc(planet.body.position + IN_FRONT, planet.radius, planet.color)
  end

  local path = world:predict({ position = ship.position, velocity = ship.velocity }, foresight, 201) -- engine off
  for i = 2, #path - 1, 2 do gfx.line(path[i], path[i + 1], { color = "#8fd3b6b0", width = 1.5 }) end
  gfx.particles(exhaust, nil, "#f2c179")
  local at = mat4.compose(ship.position + IN_FRONT, quat.look(vec3(0, 0, -1), ship.velocity))
  gfx.mesh(dart, at, { color = "#d8dee9", fill = SPACE, width = 1.5 })
  lob.screen.text(vec2(16, 14), "Up speeds up, down slows, and left and right push sideways. Space resets.", "#8b96ad")
end
