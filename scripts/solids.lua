-- A cube and a ball, joined, cut and crossed, and then drilled: solids made from solids.
local gfx, mesh = lob.gfx, lob.mesh

local cube = mesh.box{ size = 1.5 }
local ball = mesh.sphere{ radius = lob.param("ball", 1, 0.8, 1.25), slices = 48, stacks = 24 }
local drill = mesh.cylinder{ radius = lob.param("drill", 0.4, 0.1, 0.6), height = 3, slices = 40 }

local function turned(solid, axis) return solid:transform(mat4.rotate(axis, math.pi / 2)) end
local drills = drill:union(turned(drill, vec3(1, 0, 0)), turned(drill, vec3(0, 0, 1)))

local exhibits = {
  { name = "union", solid = cube:union(ball), color = "#6cb6e0" },
  { name = "subtract", solid = cube:subtract(ball), color = "#8fd0b8" },
  { name = "intersect", solid = cube:intersect(ball), color = "#e5c07b" },
  { name = "drilled", solid = cube:intersect(ball):subtract(drills), color = "#e8927c" },
}
for _, exhibit in ipairs(exhibits) do
  exhibit.title = mesh.text{ text = exhibit.name, size = 0.42, depth = 0.1, font = "bold" }
end

lob.camera:set{ position = vec3(0, 0, 12), target = vec3(), ortho = 6.4 }

function lob.draw()
  local turn = quat.euler(0.45, 0.35 + 0.25 * lob.time(), 0)
  for i, exhibit in ipairs(exhibits) do
    local place = vec3(2.7 * (i - 2.5), 0.55, 0)
    local style = { color = exhibit.color, crease = math.rad(20), hidden = "dim", width = 1.5 }
    gfx.mesh(exhibit.solid, mat4.compose(place, turn, 1), style)
    style.hidden, style.width = "hide", 1
    gfx.mesh(exhibit.title, mat4.compose(place - vec3(0, 1.85, 0), quat.euler(0.3, -0.25, 0), 1), style)
    gfx.label(place - vec3(0, 2.35, 0), ("volume %.3f"):format(exhibit.solid:volume()), "#9aa5b5")
  end
end
