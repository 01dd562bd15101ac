-- A solid from a formula: the places near a gyroid, cut off by a cube.
local thickness, periods = lob.param("thickness", 0.4, 0.2, 0.9), lob.param("periods", 2, 1, 3)
local sin, cos, scale = math.sin, math.cos, math.pi * periods
local phase = math.pi / 4 -- keeps the sheet clear of the cube's corners

-- Negative inside.
local function field(x, y, z)
  x, y, z = x * scale + phase, y * scale + phase, z * scale + phase
  return (sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)) ^ 2 - thickness ^ 2
end

local solid = lob.mesh.isosurface{ fn = field, min = -1, max = 1, cells = 64 }
lob.camera:set{ position = vec3(0, 2.3, 4.6), target = vec3(0, -0.15, 0) }

function lob.draw()
  local turn = mat4.rotate(vec3(0, 1, 0), 0.4 + 0.2 * lob.time())
  lob.gfx.mesh(solid, turn, { color = "#8fd0e8", fill = true, crease = math.rad(25), width = 1.2 })
end
