-- Billiard balls slide, roll and spin, and a second world plays each shot ahead to show where they will go.
-- Hit both of the other balls with the white one to score.
local gfx, key, param, shape = lob.gfx, lob.key, lob.param, lob.shape

local friction, rolling = param("friction", 0.2, 0.05, 0.5), param("rolling friction", 0.03, 0.01, 0.1)
local bounce, foresight = param("bounce", 0.93, 0.5, 1), param("seconds ahead", 2, 0.2, 5)
local RADIUS, HALF, UP = 0.045, vec3(1.3, 0, 0.65), vec3(0, 1, 0)
local SIDES = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1), UP, -UP }
local colors = { lob.color("#e6e9f0"), lob.color("#e88b8b"), lob.color("#f2c179") }
local cloth = lob.mesh.box{ size = HALF * 2 + UP * 0.002 }
local frame = lob.mesh.box{ size = HALF * 2 + vec3(0.16, 0.1, 0.16) }
lob.camera:set{ position = vec3(0, 4.4, 2.4), target = vec3(0, 0, -0.08), fov = 0.47, orbit = false }

local function new_table(places)
  local world, balls = lob.world{}, {}
  world:collider{ shape = shape.plane() }
  for _, inward in ipairs{ table.unpack(SIDES, 1, 4) } do
    world:collider{ shape = shape.plane{ point = -inward * HALF, normal = inward }, bounce_scale = 0.9 }
  end
  for i, place in ipairs(places) do
    balls[i] = world:body{ position = place, radius = RADIUS, turns = true, bounce = bounce, friction = friction,
      rolling_friction = rolling, data = i }
  end
  return world, balls
end
local world, balls = new_table{ vec3(-0.8, RADIUS, 0.3), vec3(0.2, RADIUS, -0.1), vec3(0.85, RADIUS, 0.1) }
local aim, tip, played = vec3(), vec2(0, 0.2), false -- the tip's offset is in radii
local paths, touched, score = {}, {}, 0

-- A push above the centre gives topspin, one below it backspin, and one beside it sidespin.
local function strike(ball)
  local push = ((aim - ball.position).x0z * 2.5):limit(4)
  ball:impulse(push, ball.position + (push:normalized():cross(UP) * tip.x + UP * tip.y) * RADIUS)
end

local function rehearse()
  local copy, ghosts = new_table{ balls[1].position, balls[2].position, balls[3].position }
  local lines = { {}, {}, {} }
  strike(ghosts[1])
  for _ = 0, foresight * 60 do
    for i, ghost in ipairs(ghosts) do table.insert(lines[i], ghost.position) end
    copy:step(1 / 60)
  end
  return lines
end

function lob.update(dt)
  local pointer = shape.plane{ point = UP * RADIUS }:raycast(lob.camera:ray(lob.mouse.position()))
  played = played or lob.mouse.delta():length() > 0 or lob.mouse.pressed("left")
  aim = played and pointer and pointer.point or balls[2].position + vec3(0, 0, -0.06)
  tip = (tip + vec2(key.axis("left", "right"), key.axis("down", "up")) * dt):limit(0.6)
  if balls[1].resting and balls[2].resting and balls[3].resting then
    paths, touched = rehearse(), {}
    if lob.mouse.pressed("left") or not played and (lob.time() - 1) % 7 < dt then strike(balls[1]) end
  end
  world:step(dt)
  for _, hit in ipairs(world:hits()) do
    local other = hit.body == balls[1] and hit.other.data
    if other and not touched[other] then
      touched[other] = true
      if touched[2] and touched[3] then score = score + 1 end
    end
  end
end

function lob.draw()
  gfx.mesh(frame, UP * -0.053, { color = "#7f93b8", fill = "#1c2230" })
  gfx.mesh(cloth, UP * -0.001, { color = "#8fd3b6", fill = "#1b3033", width = 1.5 })
  for i, ball in ipairs(balls) do
    gfx.path(paths[i] or {}, { color = colors[i]:with{ a = 0.5 }, width = 1.5 })
    gfx.disc(ball, RADIUS, colors[i])
    for _, side in ipairs(SIDES) do gfx.disc(ball:to_world(side * RADIUS * 0.85), RADIUS / 6, "#36425c") end
  end
  lob.screen.circle(vec2(46, 78), 28, { color = colors[1], width = 1.5 })
  lob.screen.circle(vec2(46, 78) + tip * vec2(28, -28), 4, { fill = "#6cb6e0" })
  lob.screen.text(vec2(92, 78), "score " .. score, { color = "#f2c179", size = 20, valign = "middle" })
  lob.screen.text(vec2(16, 14), "Point to aim, farther for harder. Click to shoot. Arrows for spin.", "#8b96ad")
end
