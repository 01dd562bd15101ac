-- A plane passes through a ring, and its section is drawn flat beside it, with its area.
local gfx = lob.gfx
local ring = lob.mesh.torus{ radius = 1.2, tube = 0.55, slices = 64, stacks = 32 }
local tilt = lob.param("tilt", 0.48, 0, math.pi / 2)
local LEFT, RIGHT, gold = vec3(-2.3, 0, 0), vec3(2.6, 0, 0), "#f2c179"
local view = quat.euler(0.5, 0.9, 0)

local function outline(loop, at)
  local points = {}
  for i, point in ipairs(loop) do points[i] = at * point end
  return points
end

-- A hole runs the other way, so it counts against the area.
local function area_of(loop, normal)
  local area = 0
  for i, point in ipairs(loop) do area = area + point:cross(loop[i % #loop + 1]):dot(normal) / 2 end
  return area
end

lob.camera:set{ position = vec3(0, 0, 12), target = vec3(), ortho = 6.2 }
local sheet = lob.mesh.plane{ size = 3.6 }

function lob.draw()
  local lean = quat.axis_angle(vec3(1, 0, 0), tilt)
  local normal = lean * vec3(0, 1, 0)
  local point = normal * 0.8 * math.sin(0.5 * lob.time())
  local placed = mat4.compose(LEFT, view, 1)
  local flat = mat4.compose(RIGHT, quat.axis_angle(vec3(1, 0, 0), math.pi / 2 - tilt), 1)

  gfx.mesh(ring, placed, { color = "#6cb6e070", hidden = "dim" })
  gfx.mesh(sheet, placed * mat4.compose(point, lean, 1), { color = "#9aa5b5", dash = 6 })
  local area = 0
  for _, loop in ipairs(ring:slice(lob.shape.plane{ point = point, normal = normal })) do
    gfx.path(outline(loop, placed), { color = gold, width = 2, closed = true })
    gfx.path(outline(loop, flat), { color = gold, width = 2, closed = true })
    area = area + area_of(loop, normal)
  end
  gfx.label(RIGHT - vec3(0, 2.2, 0), ("area %.3f"):format(area), gold)
end
