-- A jump set by its height and time, with coyote time, wall slides, a slope, a moving platform and a follow camera.
local gfx, key, pad, param = lob.gfx, lob.key, lob.pad, lob.param

local jump_speed, gravity = lob.jump(param("jump height", 2.2, 0.5, 5), param("time to apex", 0.38, 0.15, 0.8))
local fall_gravity = param("fall gravity", 1.6, 1, 3)   -- times as strong on the way down, or once jump is let go
local run_speed = param("run speed", 7, 1, 14)
local coyote_time = param("coyote time", 0.1, 0, 0.3)   -- a jump still works this long after a ledge...
local buffer_time = param("jump buffer", 0.12, 0, 0.3)  -- ...and is remembered this long before landing
local slide_speed = param("wall slide", 2.5, 0.5, 10)

local world = lob.world{ gravity = vec3(0, -gravity, 0) }
local start = vec3(0, 0.5, 0)
local player = world:body{ position = start, size = vec3(0.6, 1, 0.6) }
local skin, gem = lob.mesh.box{ size = player.size }, lob.mesh.octahedron{ radius = 0.4 }

local function solid(outline)
  local mesh = lob.mesh.extrude{ points = outline, depth = 2 }:transform(mat4.rotate_x(-math.pi / 2))
  return world:collider{ shape = lob.shape.mesh(mesh), data = mesh }
end
local function block(x, top, width, height)
  return solid{ { x, top }, { x + width, top }, { x + width, top - height }, { x, top - height } }
end

local lift = block(-13, 2, 2.5, 0.4)
local level = {
  solid{ { -10, 2 }, { -8, 2 }, { -4, 0 }, { 5, 0 }, { 5, -1.5 }, { -10, -1.5 } },
  block(8, 2.4, 5, 0.6), -- just out of reach, until you raise the jump
  lift,
  solid{ { -25, 10 }, { -24, 10 }, { -24, 2 }, { -18, 2 }, { -18, -1.5 }, { -25, -1.5 } },
  block(-21, 9, 1, 5),
}

local off_ground, since_press, off_wall, wall = 0, 1, 1, 0
local focus = start
lob.camera:set{ fov = 0.5 }

local function move(dt)
  local stick = lob.clamp(key.axis("left", "right") + key.axis("a", "d") + pad.axis("leftx"), -1, 1)
  local holding = key.down("space") or pad.down("a")
  local x, y = player.velocity:unpack()
  local carried = player.ground and player.ground.velocity.x or 0
  x = lob.move_toward(x, carried + stick * run_speed, (player.grounded and 70 or 40) * dt)

  off_ground, off_wall = player.grounded and 0 or off_ground + dt, off_wall + dt
  since_press = (key.pressed("space") or pad.pressed("a")) and 0 or since_press + dt
  for _, contact in ipairs(player:contacts()) do
    if math.abs(contact.normal.x) > 0.9 then off_wall, wall = 0, contact.normal.x end
  end

  if since_press <= buffer_time and math.min(off_ground, off_wall) <= coyote_time then
    if off_ground > coyote_time then x = wall * run_speed end
    y, since_press, off_ground, off_wall = jump_speed, 1, 1, 1
  elseif player.grounded then
    for _, contact in ipairs(player:contacts()) do -- run along a slope, not into it or off it
      if contact.other == player.ground then y = -contact.normal.x / contact.normal.y * (x - carried) end
    end
  end
  local sliding = off_wall == 0 and stick * wall < 0 and y <= -slide_speed
  player.velocity = vec3(x, sliding and -slide_speed or y, 0)
  player.gravity_scale = sliding and 0 or (y > 0 and holding) and 1 or fall_gravity
  player.friction = (player.grounded and stick == 0) and 1 or 0
end

function lob.update(dt)
  lift.velocity = vec3(-2.2 * math.sin(lob.time()), 0, 0)
  move(dt)
  world:step(dt)
  if player.position.y < -8 then player.position, player.velocity = start, vec3() end

  focus = lob.damp(focus, player.position + player.velocity * vec3(0.25, 0, 0), 0.2, dt)
  lob.camera:set{ target = focus + vec3(3.5, 2, 0), position = focus + vec3(3.5, 6.3, 30) }
  lob.trace("player", player.position)
end

function lob.draw()
  gfx.grid{ size = 100, normal = vec3(0, 0, 1), center = vec3(0, 0, -1), color = "#8492b020" }
  for _, part in ipairs(level) do
    gfx.mesh(part.data, part.position, { color = part == lift and "#8fd3b6" or "#7f93b8", fill = "#1c2230" })
  end
  gfx.mesh(gem, mat4.translate(vec3(11, 3.2, 0)) * mat4.rotate_y(lob.time()), { color = "#8fd3b6", hidden = "dim" })
  gfx.mesh(skin, player, { color = "#f2c179", fill = "#4a3d28", width = 1.5 })
  lob.screen.text(vec2(16, 14), "Arrows to run. Space to jump: hold it to go higher.", "#8b96ad")
end
