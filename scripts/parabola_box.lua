-- A pile of boxes bursts outward, bounces, comes to rest, and bursts again.
local gfx, param = lob.gfx, lob.param

local slowest, fastest = param("slowest", 0.5, 0, 2), param("fastest", 1, 0, 2) -- outward, m/s
local lowest, highest = param("lowest", 1, 0, 6), param("highest", 4, 0, 6)     -- upward, m/s
local brake, bounce = param("brake", 0.8, 0, 3), param("bounce", 0.2, 0, 1)
local rest_speed, rest_height = param("rest_speed", 0.001, 0.001, 0.1), param("rest_height", 0.1, 0.02, 0.2)

local world = lob.world{ gravity = vec3(0, -param("gravity", 10, 1, 30), 0) }
world:collider{ shape = lob.shape.plane() }
lob.camera:set{ position = vec3(1.3, 1.15, 2.1), target = vec3(0, 0.25, 0) }

local cube, boxes = lob.mesh.box{ size = 0.04 }, {}
for i = 0, 14 * 14 - 1 do
  local home = vec3(i % 14 - 6.5, 0, i // 14 - 6.5) * 0.05
  local body = world:body{ radius = rest_height, solid = false, brake = brake, bounce = bounce, rest_speed = rest_speed }
  boxes[i + 1] = { home = home, body = body, color = lob.color("#f2c179"):mix("#6cb6e0", home:length() * 2.2) }
end

local function burst()
  for _, box in ipairs(boxes) do
    box.body.position = box.home:with{ y = rest_height }
    box.body.velocity = box.home:normalized() * lob.uniform(slowest, fastest) + vec3(0, lob.uniform(lowest, highest), 0)
  end
end

function lob.update(dt)
  local moving = false
  for _, box in ipairs(boxes) do moving = moving or not box.body.resting end
  if lob.tick() == 1 or not moving then burst() end
  world:step(dt)
end

function lob.draw()
  gfx.grid{ size = 3, step = 0.25 }
  for _, box in ipairs(boxes) do gfx.mesh(cube, box.body, box.color) end
end
