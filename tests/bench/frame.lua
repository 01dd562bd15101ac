-- The parabola box with 100,000 boxes as particles. `--stats` times whole frames, with snapshots on.
--   lob tests/bench/frame.lua --headless --stats --seconds 10 [--set size=FACTOR] [--set emit=true]
local count = math.floor(100000 * lob.param("size", 1))
local side = math.ceil(math.sqrt(count))

local world = lob.world{ gravity = vec3(0, -10, 0) }
world:collider{ shape = lob.shape.plane() }
local boxes = world:particles{ radius = 0.1, brake = 0.8, bounce = 0.2, rest_speed = 0.001 }
local cube = lob.mesh.box{ size = 0.04 }
lob.camera:set{ position = vec3(0, 1.15, 2.47), target = vec3(0, 0.25, 0) }

local function burst_by_emit()
  boxes:emit{ count = count, position = vec3(0, 0.1, 0), size = vec3(0.7, 0, 0.7), grid = true, speed = { 1, 4 },
    outward = { 0.5, 1 } }
end

local function burst_by_loop()
  for i = 0, count - 1 do
    local x, z = ((i % side + 0.25) / side - 0.5) * 0.7, ((i // side + 0.25) / side - 0.5) * 0.7
    local outward = lob.uniform(0.5, 1) / math.sqrt(x * x + z * z)
    boxes:add(vec3(x, 0.1, z), vec3(x * outward, lob.uniform(1, 4), z * outward))
  end
end

local burst = lob.param("emit", false) and burst_by_emit or burst_by_loop

function lob.update(dt)
  if boxes.resting then
    boxes:clear()
    burst()
  end
  world:step(dt)
end

function lob.draw()
  lob.gfx.grid{ size = 3, step = 0.25 }
  lob.gfx.particles(boxes, cube, "#6cb6e0")
end
