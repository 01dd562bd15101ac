-- Rays against a mesh of a million triangles. Prints milliseconds to build it and its tree, and microseconds a ray.
--   lob tests/bench/rays.lua --headless --ticks 1
local RAYS = 200000

local function timed(work)
  local start = os.clock()
  local result = work()
  return os.clock() - start, result
end

function lob.update()
  local mesh_seconds, mesh = timed(function() return lob.mesh.sphere{ slices = 1000, stacks = 501 } end)
  local tree_seconds, shape = timed(function() return lob.shape.mesh(mesh) end)
  local origins, directions = {}, {}
  for i = 1, RAYS do
    origins[i] = lob.random_direction() * 2
    directions[i] = lob.random_direction() * 0.4 - origins[i]
  end
  local ray_seconds = timed(function()
    for i = 1, RAYS do assert(shape:raycast(origins[i], directions[i])) end
  end)
  print(("mesh %g\ntree %g\nray %g"):format(mesh_seconds * 1e3, tree_seconds * 1e3, ray_seconds / RAYS * 1e6))
end
