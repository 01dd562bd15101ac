-- A capsule walks up stairs and slopes, rides a turntable and pushes crates, and the camera keeps out of the walls.
local gfx, key, param, shape = lob.gfx, lob.key, lob.param, lob.shape
local jump_speed, gravity = lob.jump(param("jump height", 1.3, 0.3, 3), param("time to apex", 0.35, 0.15, 0.8))
local speed, distance = param("walk speed", 5, 1, 12), param("camera distance", 9, 2, 15)

local world = lob.world{ gravity = vec3(0, -gravity, 0) }
world:collider{ shape = shape.plane() }

local scenery = {}
local function add(solid) table.insert(scenery, world:collider{ shape = solid }) end
local function block(x, z, width, height, depth)
  add(shape.box{ center = vec3(x, height / 2, z), size = vec3(width, height, depth) })
end
local function ramp(x, run) -- from the terrace's edge at x, down to the floor
  add(shape.hull{ { x, 0, -8 }, { x, 0, -4 }, { x, 2, -8 }, { x, 2, -4 }, { x + run, 0, -8 }, { x + run, 0, -4 } })
end

block(0, -6, 6, 2, 4)
for i = 1, 9 do block(-1, -0.6 - 0.4 * (i - 1), 2.5, 0.2 * i, 0.4) end
ramp(3, 5)
ramp(-3, -1.2) -- too steep to climb
block(-8, -1, 0.5, 5, 7)

local disc = shape.hull(lob.mesh.cylinder{ radius = 2.2, height = 0.2 })
local turntable = world:collider{ shape = disc, position = vec3(4, 0.1, 0), spin = vec3(0, 0.8, 0), friction_scale = 2 }
local crates = {}
for i, place in ipairs{ vec3(-4, 0.5, 2), vec3(-5.2, 0.5, 2.3), vec3(-4.6, 1.5, 2.1), vec3(5, 0.7, 0) } do
  crates[i] = world:body{ position = place, size = 1, mass = 15, friction = 0.5, turns = true, layer = "props" }
end
local hero = world:character{ position = vec3(-1, 0.9, 3), mass = 70, strength = 1200, layer = "hero" }

local yaw, focus, boom = 0.35, hero.position, distance
lob.camera.orbit = false

-- The camera comes in at once when a wall is in the way, and eases back out.
local function follow(dt)
  focus = lob.damp(focus, hero.position + vec3(0, 0.6, 0), 0.06, dt)
  local back = quat.axis_angle(vec3(0, 1, 0), yaw) * vec3(0, 0.45, 1):normalized()
  local wall = world:cast(shape.sphere{ center = focus, radius = 0.25 }, back, { max = distance, meets = "default" })
  boom = math.min(lob.damp(boom, distance, 0.25, dt), wall and math.max(wall.distance, 0.1) or distance)
  lob.camera:set{ target = focus, position = focus + back * boom, fov = 1 }
end

function lob.update(dt)
  yaw = yaw + 2.2 * key.axis("right", "left") * dt - (lob.mouse.down("left") and lob.mouse.delta().x / 150 or 0)
  local stick = vec3(key.axis("a", "d"), 0, key.axis("w", "s") + key.axis("up", "down")):normalized()
  local heading = quat.axis_angle(vec3(0, 1, 0), yaw) * stick
  hero.walk = lob.damp(hero.walk, heading * speed, hero.grounded and 0.04 or 0.12, dt)
  if stick ~= vec3() then hero.rotation = hero.rotation:slerp(quat.look(heading), 1 - 0.5 ^ (dt / 0.04)) end
  if key.pressed("space") and hero.can_jump then hero:jump(jump_speed) end
  world:step(dt)
  follow(dt)
  lob.trace("hero", hero.position)
end

function lob.draw()
  gfx.grid{ size = 40, color = "#8492b030" }
  for _, solid in ipairs(scenery) do gfx.shape(solid, { color = "#7f93b8", fill = "#1c2230" }) end
  gfx.shape(turntable, { color = "#8fd3b6", fill = "#1b2a2a" })
  gfx.line(vec3(4, 0.21, 0), turntable.position + turntable.rotation * vec3(-2.2, 0.11, 0), "#8fd3b6")
  for _, crate in ipairs(crates) do gfx.shape(crate, { color = "#c9a97a", fill = "#2b261e" }) end
  gfx.shape(hero, { color = "#f2c179", fill = "#4a3d28" })
  gfx.line(hero:to_world{ 0, 0.55, -0.3 }, hero:to_world{ 0, 0.55, -0.6 }, { color = "#f2c179", width = 3 })
  lob.screen.text(vec2(16, 14), "W, A, S and D walk. Space jumps. Left, Right or a drag turns the camera.", "#8b96ad")
end
