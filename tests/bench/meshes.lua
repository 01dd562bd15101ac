-- 10,000 small boxes, each drawn by a call of its own, or else as particles.
--   lob tests/bench/meshes.lua --headless --stats [--set as=calls|turned|colored|particles] [--set size=FACTOR]
local as = lob.param("as", "calls", { "calls", "turned", "colored", "particles" })
local cube, boxes = lob.mesh.box{ size = 0.29 }, lob.world():particles()
local places, styles = {}, {}
for i = 1, math.floor(10000 * lob.param("size", 1)) do
  places[i] = vec3(lob.uniform(-22, 22), lob.uniform(-12, 12), lob.uniform(-22, 22))
  boxes:add(places[i])
end
for i, place in ipairs(places) do
  if as == "turned" then places[i] = mat4.translate(place) * mat4.rotate(place, i) end
  if as == "colored" then styles[i] = lob.color.hsl(i % 100 / 100, 0.6, 0.7) end
end

function lob.draw()
  lob.camera:set{ position = vec3.spherical(72, 2 * lob.time(), 1.3), target = vec3(0, -2, 0) }
  if as == "particles" then return lob.gfx.particles(boxes, cube) end
  for i = 1, #places do lob.gfx.mesh(cube, places[i], styles[i]) end
end
