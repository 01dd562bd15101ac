-- Holes, part turns, hulls, isosurfaces, sections, smoothing, blends and text.
local check, solids = require "check", require "mesh.solids"
local mesh, counts, pi, random = lob.mesh, solids.counts, math.pi, math.random

local function square(x, y, side) return { { x, y }, { x + side, y }, { x + side, y + side }, { x, y + side } } end

local function check_solid(solid, volume, tolerance)
  solids.check_closed(solid)
  check.near(solid:volume(), volume, tolerance)
end

check.test("an extrusion's holes, in either winding, leave one face for each cap", function()
  local holes = { { { 1, 1 }, { 1, 2 }, { 2, 2 }, { 2, 1 } } }
  for i = 2, 16 do holes[i] = square(1 + 2 * ((i - 1) % 4), 1 + 2 * ((i - 1) // 4), 1) end
  local plate = mesh.extrude{ points = square(0, 0, 9), holes = holes, depth = 2 }
  check_solid(plate, 2 * (81 - 16))
  check.near(plate:area(), 2 * (81 - 16) + 2 * (36 + 64))
  check.equal(select(3, plate:counts()), 2 + 17 * 4)
  check.equal(mesh.extrude{ points = square(0, 0, 1), holes = {} }, mesh.extrude{ points = square(0, 0, 1) })
end)

check.test("a misplaced hole is refused", function()
  local function plate(...)
    local holes = { ... }
    return function() mesh.extrude{ points = square(0, 0, 9), holes = holes } end
  end
  check.raises("the outline and its holes cross at (9, ", plate(square(8, 1, 2)))
  check.raises("each hole must lie inside", plate(square(10, 1, 2)))
  check.raises("each hole must lie inside", plate(square(1, 1, 5), square(2, 2, 1)))
  check.raises("each hole must lie inside", plate(square(1, 1, 1), square(2, 2, 1)))
  check.raises("hole 2 has no area", plate(square(1, 1, 1), square(4, 4, 0)))
  check.raises("hole 1", plate({ 1, 2, 3 }))
end)

check.test("a jagged outline is covered exactly", function()
  math.randomseed(1)
  local points, area, length = {}, 0, 0
  for i = 1, 20000 do points[i] = vec2.polar(0.1 + random(), 2 * pi * i / 20000) end
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    area, length = area + (a.x * b.y - a.y * b.x) / 2, length + (a - b):length()
  end
  check.near(mesh.extrude{ points = points }:area(), 2 * area + length, 1e-8)
end)

check.test("part of a turn is closed if the whole would be", function()
  for _, angle in ipairs{ 1, pi, 5 } do
    local wedges = 8 * math.sin(angle / 8) / 2
    local disc = { { 0, 0 }, { 2, 0 }, { 2, 1 }, { 0, 1 } }
    check_solid(mesh.lathe{ points = disc, slices = 8, angle = angle }, 4 * wedges)
    local ring = { { 1, 0 }, { 1, 1 }, { 2, 1 }, { 2, 0 }, { 1, 0 } }
    check_solid(mesh.lathe{ points = ring, slices = 8, angle = angle }, 3 * wedges)
  end
  local wall = { { 1, 0 }, { 1, 1 } }
  check.equal(counts(mesh.lathe{ points = wall, slices = 4, angle = 2 }), "10 13 4")
  check.equal(mesh.lathe{ points = wall, angle = 2 * pi }, mesh.lathe{ points = wall })
  check.raises("'angle' is in radians", function() mesh.lathe{ points = wall, angle = 90 } end)
end)

check.test("a hull merges flat sides, and may have more vertices than a shape", function()
  check.equal(counts(mesh.hull(mesh.box{ segments = 4 }:transform(mat4.rotate(vec3(1, 2, 3), 1)))), "8 12 6")
  check_solid(mesh.hull{ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 2, 0 }, { 0, 0, 3 }, { 0.1, 0.1, 0.1 } }, 1)
  local ball = mesh.icosphere{ detail = 21 }
  check.equal(mesh.hull(ball):counts(), 10 * 22 * 22 + 2)
  check.raises("one line", function() mesh.hull{ { 0, 0 }, { 1, 1 }, { 2, 2 } } end)
end)

check.test("an isosurface nears its region as the square of the cell", function()
  local function ball(x, y, z) return math.sqrt(x * x + y * y + z * z) - 0.8 end
  for _, cells in ipairs{ 16, 32 } do
    -- A chord of one cell sags by less than its square over four radii, all over the ball.
    check_solid(mesh.isosurface{ fn = ball, cells = cells }, 4 / 3 * pi * 0.512, pi * 0.8 * (2 / cells) ^ 2)
  end
  local quarter = mesh.isosurface{ fn = ball, min = vec3(0, 0, -1), max = 1, cells = vec3(16, 16, 32) }
  check_solid(quarter, pi / 3 * 0.512, pi * 0.2 / 16 ^ 2)
end)

check.test("an isosurface is exact for a flat field, also through the grid's points", function()
  check_solid(mesh.isosurface{ fn = function(x, y, z) return x + y + z end, cells = 4 }, 4)
  check_solid(mesh.isosurface{ fn = function(x) return x - 0.1 end, cells = 3 }, 4.4)
  check_solid(mesh.isosurface{ fn = function() return -math.huge end, cells = 1 }, 8)
  check.equal(counts(mesh.isosurface{ fn = function() return 0 end, cells = 2 }), "0 0 0")
end)

check.test("noise, with ties, gives a closed isosurface, and its negative gives the rest", function()
  for seed = 1, 20 do
    local function field(sign)
      math.randomseed(seed)
      local function noise() return sign * (seed % 2 == 0 and random(-1, 1) or random() - 0.5) end
      return mesh.isosurface{ cells = 5, fn = noise }
    end
    local inside, outside = field(1), field(-1)
    solids.check_closed(inside)
    if seed % 2 == 1 then check.near(inside:volume() + outside:volume(), 8, 0.2) end
  end
end)

check.test("a bad field or grid is refused", function()
  check.raises("NaN at (-1, -1, -1)", function() mesh.isosurface{ fn = function(x) return x ^ 0.5 end } end)
  check.raises("result of fn", function() mesh.isosurface{ fn = function() end } end)
  check.raises("'max' must be above 'min'", function() mesh.isosurface{ fn = error, min = 1 } end)
  check.raises("limit of 30000000 points", function() mesh.isosurface{ fn = error, cells = 400 } end)
end)

local function area_about(loop, normal)
  local sum = 0
  for i, point in ipairs(loop) do sum = sum + point:cross(loop[i % #loop + 1]):dot(normal:normalized()) / 2 end
  return sum
end

local function slice(solid, point, normal) return solid:slice(lob.shape.plane{ point = point, normal = normal }) end

check.test("a cube's sections have their corners and areas, also through its vertices and faces", function()
  for _, case in ipairs{ { vec3(), vec3(0, 0, -1), 4, 1 }, { vec3(), vec3(1), 6, 0.75 * 3 ^ 0.5 },
    { vec3(), vec3(1, 1, 0), 4, 2 ^ 0.5 }, { vec3(0.5, 0.5, -0.5), vec3(1), 3, 3 ^ 0.5 / 2 },
    { vec3(0.5), vec3(0, 1, 0), 4, 1 } } do
    local loops = slice(mesh.box{ segments = 2 }, case[1], case[2])
    check.equal(#loops, 1)
    check.equal(#loops[1], case[3])
    check.equal(loops[1].closed, true)
    check.near(area_about(loops[1], case[2]), case[4])
  end
  for _, normal in ipairs{ vec3(1), vec3(1, 1, 0) } do check.equal(#slice(mesh.box(), vec3(0.5), normal), 0) end
  check.raises("a plane", function() mesh.box():slice(lob.shape.sphere()) end)
end)

check.test("a hole's loop runs clockwise, and an open mesh gives open lines", function()
  local up = vec3(0, 1, 0)
  local loops = slice(mesh.extrude{ points = square(0, 0, 3), holes = { square(1, 1, 1) } }, vec3(), up)
  table.sort(loops, function(a, b) return area_about(a, up) > area_about(b, up) end)
  check.near(vec3(#loops, area_about(loops[1], up), area_about(loops[2], up)), vec3(2, 9, -1))
  local lines = slice(mesh.plane{ segments = 3 }, vec3(), vec3(1, 0, 0))
  check.equal(#lines .. " " .. #lines[1] .. " " .. tostring(lines[1].closed), "1 2 false")
  check.near((lines[1][1] - lines[1][2]):length(), 1)
end)

check.test("smoothing a cube gives Catmull and Clark's points", function()
  local smooth, found = mesh.box{ size = 2 }:smooth(), {}
  for i = 1, smooth:counts() do
    local key = ("%.9f"):format(smooth:vertex(i):length())
    found[key] = (found[key] or 0) + 1
  end
  for length, count in pairs{ [1] = 6, [0.75 * 2 ^ 0.5] = 12, [5 / 9 * 3 ^ 0.5] = 8 } do
    check.equal(found[("%.9f"):format(length)], count)
  end
  check.equal(mesh.box():smooth(2), mesh.box():smooth():smooth())
  check.equal(mesh.box():smooth(0), mesh.box())
  check.raises("more than the limit", function() mesh.box():smooth(11) end)
end)

check.test("smoothing keeps a sheet's corners, and a solid's holes", function()
  check.near(mesh.plane{ segments = 2 }:smooth(2):area(), 1)
  local ring = mesh.extrude{ points = square(0, 0, 3), holes = { square(1, 1, 1) } }:smooth(2)
  local vertices, edges, faces = ring:counts()
  check.equal(vertices - edges + faces, 0)
  assert(not lob.shape.mesh(ring):contains(vec3(1.5, 0, 1.5)))
end)

check.test("smoothing keeps a bay open", function()
  local points = { { 0, 0 }, { 3, 0 }, { 3, 3 }, { 2.5, 3 }, { 2.5, 0.5 }, { 0.5, 0.5 }, { 0.5, 3 }, { 0, 3 } }
  assert(not lob.shape.mesh(mesh.extrude{ points = points }:smooth(3)):raycast(vec3(1.5, 5, 1.5), vec3(0, -1, 0)))
end)

check.test("a blend needs the same faces", function()
  check_solid(mesh.box():lerp(mesh.box{ size = 3 }, 0.5), 8)
  check.raises("one has 6 on 8 vertices, and the other 8 on 6", function() mesh.box():lerp(mesh.octahedron(), 0) end)
  check.raises("face 1 differs", function() mesh.box():lerp(mesh.cylinder{ slices = 4 }, 0) end)
end)

check.test("text is a centred solid with its letters' holes", function()
  for text, loops in pairs{ I = 1, O = 2, B = 3, ["i o"] = 4, ["I\r\nI"] = 2, ["\u{10FFFD}"] = 2 } do
    local letters = mesh.text{ text = text, size = 2, depth = 0.5, font = "bold" }
    local section, area = slice(letters, vec3(), vec3(0, 0, 1)), 0
    for _, loop in ipairs(section) do area = area + area_about(loop, vec3(0, 0, 1)) end
    check.equal(#section, loops, text)
    check_solid(letters, 0.5 * area)
    local min, max = letters:bounds()
    check.near(min, -max)
    check.near(max.z, 0.25)
  end
  check.near(select(2, mesh.text{ text = "I", size = 2 }:bounds()).y, 0.72, 0.05)
  check.equal(counts(mesh.text{ text = " " }), "0 0 0")
  check.raises("limit of 4000 bytes", function() mesh.text{ text = ("x"):rep(4001) } end)
end)

check.test("text reads from left to right, upright", function()
  local letter = lob.shape.mesh(mesh.text{ text = "L", font = "bold" })
  assert(letter:contains(vec3(0.2, -0.3, 0)) and letter:contains(vec3(-0.2, 0.3, 0)))
  assert(not letter:contains(vec3(0.2, 0.3, 0)))
end)

check.test("every Latin, Greek and Cyrillic letter of each font is solid", function()
  for _, font in ipairs{ "plain", "bold", "mono" } do
    for first = 32, 0x45f, 32 do
      local codes = {}
      for i = 1, 32 do codes[i] = first + i - 1 end
      local letters = mesh.text{ text = utf8.char(table.unpack(codes)), font = font }
      local note, volume = font .. " " .. first, letters:volume()
      assert(volume > 0, note)
      local has_overlaps = first == 0x300 -- accents, which all stand in one place
      if first == 64 or has_overlaps then check.near(letters:union(letters):volume(), volume, 1e-3 * volume, note) end
    end
  end
end)
