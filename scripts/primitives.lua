-- Every mesh builder, each inside its bounds, with the edges behind its faces dimmed.
local gfx, mesh = lob.gfx, lob.mesh

local star, knot = {}, {}
for i = 1, 10 do star[i] = vec2.polar(i % 2 == 0 and 0.55 or 0.25, i * math.pi / 5) end
for i = 1, 12 do
  local around = vec2.polar(0.36 + 0.14 * math.cos(i * math.pi / 2), i * math.pi / 3)
  knot[i] = vec3(around.x, around.y, 0.18 * math.sin(i * math.pi / 2))
end
local vase = { { 0, -0.5 }, { 0.22, -0.5 }, { 0.4, -0.25 }, { 0.36, 0.05 }, { 0.14, 0.3 }, { 0.22, 0.5 } }
local function saddle(u, v) return vec3(u - 0.5, (u - 0.5) ^ 2 - (v - 0.5) ^ 2, 0.5 - v) end
local step = mesh.box{ size = 0.5 }

local exhibits = {
  { "plane", { segments = 4 } },
  { "box", { size = 0.8, segments = 2 } },
  { "sphere" },
  { "cylinder", { radius = 0.4 } },
  { "cone" },
  { "capsule", { radius = 0.3, height = 1.1, slices = 12 } },
  { "torus", { radius = 0.4, tube = 0.16 } },
  { "icosphere" },
  { "tetrahedron" },
  { "octahedron" },
  { "dodecahedron" },
  { "icosahedron" },
  { "lathe", { points = vase } },
  { "extrude", { points = star, depth = 0.3 } },
  { "tube", { curve = lob.curve.catmull_rom(knot, true), radius = 0.065, segments = 36, slices = 5 } },
  { "surface", { fn = saddle, segments = 8 } },
  { "new", {
    vertices = { { -0.5, -0.3, 0.4 }, { 0.5, -0.3, 0.4 }, { 0.5, -0.3, -0.4 }, { -0.5, -0.3, -0.4 }, { 0, 0.4, 0 } },
    faces = { { 4, 3, 2, 1 }, { 1, 2, 5 }, { 2, 3, 5 }, { 3, 4, 5 }, { 4, 1, 5 } },
  } },
  { "merge", { step:transform{ -0.25, -0.25 }, step:transform{ 0.25, -0.25 }, step:transform{ -0.25, 0.25 } } },
}

for i, exhibit in ipairs(exhibits) do
  exhibit.mesh = mesh[exhibit[1]](exhibit[2])
  local min, max = exhibit.mesh:bounds()
  exhibit.bounds = mat4.translate((min + max) / 2) * mat4.scale(max - min)
  exhibit.place = vec3((i - 1) % 6 - 2.5, 1.06 - (i - 1) // 6, 0) * 2
  exhibit.color = lob.color("#6cb6e0"):mix("#f2c179", (i - 1) / (#exhibits - 1))
end

local cube = mesh.box()
lob.camera:set{ position = vec3(0, 0, 12), target = vec3(), ortho = 7 }

function lob.draw()
  local turn = quat.euler(0.4, 0.2 + 0.3 * lob.time(), 0)
  for _, exhibit in ipairs(exhibits) do
    local at = mat4.compose(exhibit.place, turn, 1)
    gfx.mesh(cube, at * exhibit.bounds, "#ffffff1a")
    gfx.mesh(exhibit.mesh, at, { color = exhibit.color, hidden = "dim" })
    gfx.label(exhibit.place - vec3(0, 0.92, 0), exhibit[1], "#9aa5b5")
  end
end
