-- A ragdoll of capsules falls downstairs, held together by sockets and hinges with limits.
local gfx, mouse, param, shape = lob.gfx, lob.mouse, lob.param, lob.shape

local loose, friction = param("looseness", 1, 0.1, 1.5), param("friction", 0.4, 0, 1) -- looseness scales every limit
local shove = param("shove", 1.5, 0, 8)
local TOP = vec3(0, 1.75, -1.7)

local world, stairs = lob.world{}, {}
world:collider{ shape = shape.plane() }
for i = 1, 7 do
  local size = vec3(2.2, 0.25 * i, i == 7 and 1 or 0.35)
  stairs[i] = world:collider{ shape = shape.box{ size = size, center = vec3(0, size.y, 2 - 0.7 * i - size.z) / 2 } }
end
for _, inward in ipairs{ vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) } do -- unseen walls
  world:collider{ shape = shape.plane{ point = inward * -3, normal = inward } }
end
lob.camera:set{ position = vec3(-9, 4.4, 5.5), target = vec3(0, 1.25, 0), fov = 0.5, orbit = false }

-- A capsule between two points of the standing figure, which faces +Z. Its origin is `from`, where it is joined.
local function limb(from, to, radius, mass)
  return world:body{ position = TOP + from, shape = shape.capsule{ a = vec3(), b = to - from, radius = radius },
    mass = mass, turns = true, friction = friction, spin_drag = 1, rolling_friction = 0.05,
    velocity = vec3(0.1, 0, 1) * shove * (from.y + to.y) / 3, spin = vec3(1, 0, -0.1) * shove / 1.5 }
end

local function build()
  for _, body in ipairs(world:bodies()) do body:remove() end
  local function socket(a, b, axis, cone, twist)
    world:socket{ a = a, b = b, axis = axis, cone = cone * loose, twist = twist * loose }
    return a
  end
  local hips = limb(vec3(0, 1.05, 0), vec3(0, 0.98, 0), 0.13, 12)
  local chest = socket(limb(vec3(0, 1.2, 0), vec3(0, 1.38, 0), 0.14, 20), hips, vec3(0, 1, 0), 0.5, 0.5)
  socket(limb(vec3(0, 1.63, 0), vec3(0, 1.69, 0), 0.11, 5), chest, vec3(0, 1, 0), 0.6, 0.9)
  for side = -1, 1, 2 do
    local shoulder, elbow, hand = vec3(side * 0.2, 1.44, 0), vec3(side * 0.44, 1.28, 0), vec3(side * 0.68, 1.12, 0)
    local hip, knee, foot = vec3(side * 0.1, 0.88, 0), vec3(side * 0.12, 0.48, 0), vec3(side * 0.14, 0.06, 0)
    local arm = socket(limb(shoulder, elbow, 0.055, 2.5), chest, elbow - shoulder, 1.4, 0.8)
    local thigh = socket(limb(hip, knee, 0.075, 8), hips, knee - hip, 1.1, 0.4)
    local bend = (hand - elbow):cross(vec3(0, 0, 1))
    world:hinge{ a = limb(elbow, hand, 0.045, 2), b = arm, axis = bend, min = 0, max = 2.3 * loose }
    world:hinge{ a = limb(knee, foot, 0.06, 4), b = thigh, axis = vec3(1, 0, 0), min = 0, max = 2.2 * loose }
  end
end
build()

local hold ---@type lob.Link?
local depth, played = 0, false

function lob.update(dt)
  if lob.key.pressed("space") or not played and lob.time() % 6 > 6 - dt * 1.5 then build() end
  local origin, direction = lob.camera:ray(mouse.position())
  local hit = mouse.pressed("left") and world:raycast(origin, direction, { radius = 0.04 })
  if hit and hit.other.shape.kind == "capsule" then
    local body = hit.other --[[@as lob.Body]]
    hold = world:spring{ a = body, at_a = body:to_local(hit.point), b = hit.point,
      length = 0, stiffness = 6000, damping = 300 }
    depth, played = hit.distance, true
  end
  if hold and (hold.removed or not mouse.down("left")) then
    hold:remove()
    hold = nil
  end
  if hold then hold.b = origin + direction * depth end
  world:step(dt)
end

function lob.draw()
  gfx.grid{ size = 6, step = 0.5 }
  for _, step in ipairs(stairs) do gfx.shape(step, { color = "#7f93b8", fill = "#1c2230" }) end
  for _, body in ipairs(world:bodies()) do
    gfx.shape(body, { color = "#14171f50", fill = hold and hold.a == body and "#8fd3b6" or "#f2c179" })
  end
  if hold then gfx.line(hold.a:to_world(hold.at_a), hold.b, { color = "#8fd3b6", width = 1.5 }) end
  lob.screen.text(vec2(16, 14), "Drag a limb, and let go to throw. Space to start again.", "#8b96ad")
end
