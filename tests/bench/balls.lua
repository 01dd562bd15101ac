-- 5,000 balls, each about 10 pixels wide, drawn as a world or else as discs. Nothing moves but the camera.
--   lob tests/bench/balls.lua --headless --stats [--set discs=true] [--set turns=true] [--set size=FACTOR]
local as_discs, turns, radius = lob.param("discs", false), lob.param("turns", false), lob.param("radius", 0.4)
local world, places = lob.world(), {}
for i = 1, math.floor(5000 * lob.param("size", 1)) do
  places[i] = vec3(lob.uniform(-22, 22), lob.uniform(-12, 12), lob.uniform(-22, 22))
  world:body{ position = places[i], radius = radius, turns = turns, rotation = quat.axis_angle(places[i], i) }
end

function lob.draw()
  lob.camera:set{ position = vec3.spherical(72, 2 * lob.time(), 1.3), target = vec3(0, -2, 0) }
  if not as_discs then return lob.gfx.world(world) end
  for i = 1, #places do lob.gfx.disc(places[i], radius) end
end
