-- The plain workload of particles.c, drawn as dots. `--stats` times the step and the picture together.
--   lob tests/bench/swarm.lua --headless --stats --ticks 360
local world = lob.world()
world:collider{ shape = lob.shape.plane() }
local swarm = world:particles{ drag = 0.1, bounce = 0.8 }
swarm:emit{ count = 1000000, position = vec3(0, 5.5, 0), size = vec3(20, 9, 20), spread = math.pi, speed = { 0, 1 } }
lob.camera:set{ position = vec3(0, 12, 36), target = vec3(0, 3, 0) }

function lob.update(dt) world:step(dt) end

function lob.draw() lob.gfx.particles(swarm) end
