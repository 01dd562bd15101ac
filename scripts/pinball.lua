-- Pinball in a flat world: the flippers are hinges with motors, and the plunger is a slider with a spring.
local gfx, key, param, shape = lob.gfx, lob.key, lob.param, lob.shape

local flip, kick = param("flipper speed", 16, 5, 30), param("bumper kick", 6, 0, 12)
local world = lob.world{ flat = true, gravity = vec3(0, -param("gravity", 10, 4, 20), 0) }
local START = vec3(3.85, 1.8, 0)
local ball = world:body{ position = START, radius = 0.22, turns = true, bounce = 0.35, friction = 0.05 }
lob.camera:set{ position = vec3(0.35, 6, 20), target = vec3(0.35, 6, 0), ortho = 16.5, orbit = false }

local walls, bumpers, flippers = {}, {}, {}
local function wall(points)
  walls[#walls + 1] = points
  for i = 2, #points do
    world:collider{ shape = shape.capsule{ a = points[i - 1], b = points[i], radius = 0.05 }, group = "table" }
  end
end
local rim = { vec2(4.2, 0) }
for i = 0, 32 do rim[#rim + 1] = vec2(0.35, 9.4) + vec2.polar(3.85, math.pi * i / 32) end
rim[#rim + 1] = vec2(-3.5, 0)
wall(rim)
wall{ vec2(-3.5, 5.4), vec2(-2.9, 6), vec2(-3.5, 7) }
wall{ vec2(3.5, 5.4), vec2(2.9, 6), vec2(3.5, 7) }
wall{ vec2(3.5, 0), vec2(3.5, 9) }
for _, at in ipairs{ vec2(-1.4, 9.8), vec2(1.4, 9.8), vec2(0, 7.8) } do
  bumpers[#bumpers + 1] = world:collider{ shape = shape.sphere{ radius = 0.6 }, position = at, data = { glow = 0 } }
end
for name, side in pairs{ left = -1, right = 1 } do
  wall{ vec2(side * 3.5, 3.1), vec2(side * 1.85, 2.02) }
  local arm = world:body{ position = vec2(side * 1.75, 1.8), turns = true, mass = 5, group = "table",
    shape = shape.capsule{ a = vec2(), b = vec2(side * -1.25, -0.65), radius = 0.16 } }
  flippers[name] = world:hinge{ a = arm, axis = vec3(0, 0, -side), min = 0, max = 0.95, strength = 3000 }
end
local head = world:body{ position = START - vec3(0, 0.4, 0), size = vec2(0.5, 0.3), mass = 4, group = "table" }
local plunger = world:slider{ a = head, axis = vec3(0, 1, 0), min = -1, max = 0, stiffness = 2000, strength = 3000 }

local score, best, trail, played = 0, 0, {}, false

function lob.update(dt)
  played = played or key.pressed("left") or key.pressed("right") or key.pressed("space")
  local at = ball.position
  for name, hinge in pairs(flippers) do -- it plays itself until you press a key
    local in_reach = at:distance(hinge.a.position) < 1.4 and at.y < 1.9
    hinge.speed = (key.down(name) or not played and in_reach) and flip or -flip
  end
  local loaded = at.x > 3.5 and at.y < 2 and lob.time() % 1 < 0.7
  plunger.speed = (key.down("space") or not played and loaded) and -1.5 or nil -- with no motor, the spring has it
  world:step(dt)

  for _, bumper in ipairs(bumpers) do bumper.data.glow = lob.damp(bumper.data.glow, 0, 0.15, dt) end
  for _, hit in ipairs(world:hits()) do
    if hit.other.data then
      ball:impulse(hit.normal * kick)
      hit.other.data.glow, score = 1, score + 100
    end
  end
  best = math.max(best, score)
  if ball.position.y < -0.5 then ball.position, ball.velocity, score, trail = START, vec3(), 0, {} end
  trail = { ball.position, table.unpack(trail, 1, math.min(#trail, 40)) }
end

function lob.draw()
  for _, points in ipairs(walls) do gfx.path(points, { color = "#7f93b8", width = 3 }) end
  for _, bumper in ipairs(bumpers) do
    gfx.shape(bumper, { color = "#e88b8b", fill = lob.color("#33262e"):mix("#e88b8b", bumper.data.glow), width = 2 })
  end
  local mint, coil = { color = "#8fd3b6", fill = "#24363a", width = 2 }, {}
  for _, body in ipairs{ flippers.left.a, flippers.right.a, head } do gfx.shape(body, mint) end
  for i = 0, 10 do coil[i + 1] = vec2(START.x + 0.16 * (-1) ^ i, (head.position.y - 0.15) * i / 10) end
  gfx.path(coil, "#8fd3b6")
  for i = 2, #trail do gfx.line(trail[i - 1], trail[i], lob.color("#f2c179"):with{ a = 0.7 - i / 60 }) end
  gfx.disc(ball, ball.radius, "#f2c179")
  gfx.label(vec2(-6.5, 10), score, { color = "#f2c179", size = 44, font = "bold" })
  gfx.label(vec2(-6.5, 9), "best " .. best, "#8b96ad")
  lob.screen.text(vec2(16, 14), "Left and right to flip. Hold space, then let go to launch.", "#8b96ad")
end
