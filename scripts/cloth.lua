-- A net of points joined by rods, hung by one edge and blown over a sphere.
local gfx, param = lob.gfx, lob.param

local side = param("points a side", 16, 4, 32, 1)
local breeze, gusts = param("wind", 8, 0, 20), param("gusts", 9, 0, 20)
local drag = param("drag", 1.6, 0, 4)

local world = lob.world{}
world:collider{ shape = lob.shape.plane() }
world:collider{ shape = lob.shape.sphere{ center = vec3(0, 0.7, 0), radius = 0.7 } }
local ball = lob.mesh.sphere{ radius = 0.68, slices = 24, stacks = 12 }
lob.camera:set{ position = vec3(2.3, 2.3, 3), target = vec3(-0.2, 1, 0) }

local rows = {}
for i = 1, side do
  rows[i] = {}
  for j = 1, side do
    local place = vec3(i - 1, 0, j - 1) * 2.2 / (side - 1) + vec3(-1.2, 1.9, -1.1)
    local point = world:body{ position = place, mass = 0.01, drag = drag, friction = 0.2 }
    rows[i][j] = point
    if j > 1 then world:rod{ a = point, b = rows[i][j - 1] } end
    world:rod{ a = point, b = i > 1 and rows[i - 1][j] or place + vec3(0, 0.1, 0) }
  end
end

function lob.update(dt)
  local t = lob.time()
  world.wind = vec3(breeze + gusts * lob.noise(t * 0.6), 0, 0.4 * gusts * lob.noise(t * 0.5, 7.3))
  world:step(dt)
end

function lob.draw()
  gfx.grid{ size = 4, step = 0.5 }
  gfx.mesh(ball, vec3(0, 0.7, 0), { color = "#5d6b88", hidden = "hide" })
  gfx.line(vec3(-1.2, 2, -1.25), vec3(-1.2, 2, 1.25), { width = 2 })
  for i, row in ipairs(rows) do
    local along, across = {}, { vec3(-1.2, 2, (i - 1) * 2.2 / (side - 1) - 1.1) }
    for j, point in ipairs(row) do along[j], across[j + 1] = point.position, rows[j][i].position end
    gfx.path(along, "#f2c179")
    gfx.path(across, "#e8957a")
  end
end
