-- 10,000 small boxes, each drawn by a call of its own.
--   lob tests/bench/meshes.lua --headless --stats
local cube, places = lob.mesh.box{ size = 0.29 }, {}
for i = 1, 10000 do places[i] = vec3(lob.uniform(-22, 22), lob.uniform(-12, 12), lob.uniform(-22, 22)) end

function lob.draw()
  lob.camera:set{ position = vec3.spherical(72, 2 * lob.time(), 1.3), target = vec3(0, -2, 0) }
  for i = 1, #places do lob.gfx.mesh(cube, places[i]) end
end
