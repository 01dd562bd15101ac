-- Hold space to hook the nearest ring ahead, swing on the rope, and let go to fly.
local gfx, param = lob.gfx, lob.param

local reach, reel = param("reach", 10, 3, 14), param("reel speed", 0.8, 0, 5)
local pump = param("pump", 4, 0, 15) -- m/s² from the arrow keys

local world = lob.world{ gravity = vec3(0, -param("gravity", 14, 4, 30), 0) }
world:collider{ shape = lob.shape.plane() }
local hero = world:body{ position = vec3(-1, 6, 0), radius = 0.25, bounce = 0.4, friction = 0.4 }
local ring, tower = lob.mesh.torus{ radius = 0.25, tube = 0.04, stacks = 4 }, lob.mesh.box{ segments = { 1, 6, 1 } }

local SPACING = 7
local focus = hero.position

local function ring_at(i) return vec3(4 + i * SPACING, 8 + math.sin(i * 2.4), 0) end

local function ring_in_reach()
  local ahead = hero.position.x + (hero.velocity.x < 0 and -2 or 2)
  local point = ring_at(math.floor((ahead - 4) / SPACING + 0.5))
  return point:distance(hero.position) <= reach and point or nil
end

local rope = world:rope{ a = hero, b = ring_at(0) } ---@type lob.Link?

function lob.update(dt)
  if not rope and (lob.key.down("space") or lob.pad.down("a")) then
    local hook = ring_in_reach()
    rope = hook and world:rope{ a = hero, b = hook }
  elseif rope and (lob.key.released("space") or lob.pad.released("a")) then
    rope:remove()
    rope = nil
  end
  if rope then rope.length = lob.move_toward(rope.length, math.min(rope.length, 4.5), reel * dt) end
  hero.acceleration = vec3(pump * (lob.key.axis("left", "right") + lob.pad.axis("leftx")), 0, 0)
  world:step(dt)

  focus = lob.damp(focus, hero.position, 0.3, dt)
  lob.camera:set{ target = vec3(focus.x + 2, 4.6, 0), position = vec3(focus.x + 2, 5.2, 16) }
  lob.trace("hero", hero.position)
end

function lob.draw()
  local nearest, next_hook = math.floor(focus.x / SPACING), ring_in_reach()
  for i = nearest - 4, nearest + 5 do
    local color = ring_at(i) == (rope and rope.b or next_hook) and "#8fd3b6" or "#5d6b88"
    gfx.mesh(ring, mat4.translate(ring_at(i)) * mat4.rotate_x(math.pi / 2), color)
    local size = vec3(3.5, 6 + 3 * math.sin(i * 1.7), 3)
    local place = mat4.compose(vec3(i * SPACING, size.y / 2, -9), quat(), size)
    gfx.mesh(tower, place, { color = "#36425c", hidden = "hide" })
  end
  gfx.grid{ size = 80, center = vec3(focus.x // 5 * 5, 0, 0) }
  if rope then gfx.line(hero, rope.b, { color = "#8fd3b6", width = 1.5 }) end
  gfx.path(world:predict(hero, 0.8), "#f2c17970") -- where letting go would lead
  gfx.disc(hero, hero.radius, "#f2c179")
  lob.screen.text(vec2(16, 14), "Hold space to swing, and let go to fly. Arrows to pump.", "#8b96ad")
end
