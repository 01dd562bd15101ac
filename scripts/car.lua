-- A car on four wheel joints, each with a spring and a motor, drives round a track of bumps and ramps.
local gfx, key, pad, param, shape = lob.gfx, lob.key, lob.pad, lob.param, lob.shape

local top_speed, torque = param("top speed", 14, 4, 30), param("torque", 300, 50, 800)
local stiffness, damping = param("stiffness", 12000, 4000, 40000), param("damping", 1000, 0, 4000)
local grip = param("grip", 1.1, 0.2, 2)
local TRACK, WHEEL, UP = 28, 0.42, vec3(0, 1, 0)

local world, obstacles, edges = lob.world{}, {}, { {}, {} }
world:collider{ shape = shape.plane() }
local function ridge(x, y, front, back)
  return shape.hull{ { -x, 0, front }, { x, 0, front }, { -x, y, 0 }, { x, y, 0 }, { -x, 0, -back }, { x, 0, -back } }
end
local ramp, bump = ridge(2.5, 0.8, 4, 2), ridge(1.3, 0.2, 0.8, 0.8)
for i = 1, 96 do
  local turn, step = quat.axis_angle(UP, i * math.pi / 48), i % 32
  edges[1][i], edges[2][i] = turn * vec3(TRACK - 4, 0, 0), turn * vec3(TRACK + 4, 0, 0)
  if step == 19 or step >= 4 and step <= 10 and step % 2 == 0 then
    local out = step == 19 and 0 or step % 4 * 1.3 - 1.3 -- bumps lie left and right in turn
    table.insert(obstacles, world:collider{ shape = step == 19 and ramp or bump, rotation = turn,
      position = turn * vec3(TRACK + out, 0, 0) })
  end
end

local car = world:body{ position = vec3(TRACK, 0.9, 0), turns = true, mass = 500, friction = 0.4,
  center_of_mass = vec3(0, -0.3, 0), shape = { shape.box{ size = vec3(1.4, 0.4, 3.4) },
    shape.box{ size = vec3(1.2, 0.45, 1.4), center = vec3(0, 0.425, 0.35) } } }
local tyre = lob.mesh.cylinder{ radius = WHEEL, height = 0.3, slices = 12 }:transform(mat4.rotate_z(math.pi / 2))
local wheels = {}
for i, corner in ipairs{ { -1, -0.45, -1.2 }, { 1, -0.45, -1.2 }, { -1, -0.45, 1.2 }, { 1, -0.45, 1.2 } } do
  local wheel = world:body{ position = car:to_world(corner), radius = WHEEL, turns = true, mass = 25, friction = grip }
  wheels[i] = world:wheel{ a = wheel, b = car, axis = vec3(-1, 0, 0), min = -0.15, max = 0.3,
    stiffness = stiffness, damping = damping }
end
local steer, heading, played = 0, vec3(0, 0, -1), false

function lob.update(dt)
  local gas = key.axis("down", "up") + pad.axis("righttrigger") - pad.axis("lefttrigger")
  local turn, forward = key.axis("right", "left") - pad.axis("leftx"), car.rotation * vec3(0, 0, -1)
  played = played or gas ~= 0 or turn ~= 0
  if not played then -- until you take over, it heads for a point farther round the track
    local ahead = quat.axis_angle(UP, 0.3) * car.position.x0z:normalized() * TRACK
    gas, turn = 0.75, lob.clamp(forward:signed_angle(ahead - car.position, UP) * 2, -1, 1)
  end
  steer = lob.move_toward(steer, turn * 0.6 / (1 + car.velocity:length() / 12), 2.5 * dt)
  for i, wheel in ipairs(wheels) do
    wheel.speed, wheel.strength = gas * top_speed / WHEEL, gas == 0 and torque / 5 or torque
    wheel.steer = i <= 2 and steer or 0
  end
  if key.pressed("space") and (car.rotation * UP).y < 0.5 then -- a hop and a roll
    car.velocity, car.spin = UP * 6, forward * 5
  end
  world:step(dt)

  heading = lob.damp(heading, forward.x0z, 0.4, dt)
  local focus = car.position.x0z + UP
  lob.camera:set{ target = focus + heading * 2, position = focus - heading * 7 + heading:cross(UP) * 4.5 + UP * 3 }
  lob.plot("front left spring", wheels[1].offset)
end

function lob.draw()
  gfx.grid{ size = 120, step = 2, center = vec3(car.position.x // 10 * 10, 0, car.position.z // 10 * 10) }
  for _, edge in ipairs(edges) do gfx.path(edge, { color = "#8fd3b6", closed = true, width = 1.5 }) end
  for _, obstacle in ipairs(obstacles) do gfx.shape(obstacle, { color = "#7f93b8", fill = "#1c2230" }) end
  gfx.shape(car, { color = "#f2c179", fill = "#4a3d28", width = 1.5 })
  for _, wheel in ipairs(wheels) do
    gfx.mesh(tyre, wheel.a, { color = "#c3cce0", fill = "#1c2230" })
    gfx.line(wheel.a, car:to_world(car:to_local(wheel.a.position) * vec3(0.3, 0, 1)), { color = "#e88b8b", width = 4 })
  end
  lob.screen.text(vec2(16, 14), "Arrows to drive and steer. Space to roll back onto your wheels.", "#8b96ad")
end
