-- A pile of boxes bursts outward, bounces, comes to rest, and bursts again. Change anything here, and save.
local gfx, param = lob.gfx, lob.param

local min_out, max_out = param("min outward", 0.5, 0, 2), param("max outward", 1, 0, 2) -- m/s
local min_up, max_up = param("min upward", 1, 0, 6), param("max upward", 4, 0, 6)
local brake, bounce = param("brake", 0.8, 0.1, 3), param("bounce", 0.2, 0, 0.9)
local rest_speed, rest_y = param("rest speed", 0.001, 0.001, 0.1), param("rest height", 0.1, 0.02, 0.2)

local world = lob.world{ gravity = vec3(0, -param("gravity", 10, 1, 30), 0) }
world:collider{ shape = lob.shape.plane() }
lob.camera:set{ position = vec3(1.05, 1.05, 1.85), target = vec3(0, 0.34, 0) }

local cube, boxes = lob.mesh.box{ size = 0.04 }, {}
for layer = 0, 4 do
  local side, style = 10 - 2 * layer, { color = lob.color.hsl(0.58 + layer * 0.13, 0.6, 0.7), hidden = "hide" }
  for i = 0, side * side - 1 do
    local body = world:body{ radius = rest_y, solid = false, brake = brake, bounce = bounce, rest_speed = rest_speed }
    local home = vec3(i % side - 4.5 + layer, layer, i // side - 4.5 + layer) * 0.045
    boxes[#boxes + 1] = { body = body, home = home, style = style }
  end
end

local pause
function lob.init()
  pause = 0.6 -- seconds to look at the pile
  for i, box in ipairs(boxes) do
    local outward = box.home.x0z:normalized() * lob.uniform(min_out, max_out)
    box.body.position = box.home + vec3(0, rest_y, 0)
    box.body.velocity = outward + vec3(0, lob.uniform(min_up, max_up), 0)
    box.trail = i % 3 == 0 and {} or nil
  end
end

function lob.update(dt)
  pause = pause - dt
  if pause > 0 then return end
  world:step(dt)
  local moving = false
  for _, box in ipairs(boxes) do
    moving = moving or not box.body.resting
    if box.trail and not box.body.resting then table.insert(box.trail, box.body.position) end
  end
  if not moving then lob.init() end
end

function lob.draw()
  gfx.grid{ size = 2, step = 0.1, center = vec3(0, rest_y - 0.02, 0) }
  for _, box in ipairs(boxes) do
    if box.trail then gfx.path(box.trail, box.style.color:with{ a = 0.3 }) end
    gfx.mesh(cube, box.body, box.style)
  end
end
