-- What an SVG hides. On the stage, the point (x, y, z) is seen at (100 - 100 x / z, 100 + 100 y / z).
local check, picture, process = require "check", require "picture", require "process"

local FRONT = "lob.camera:set { position = vec3(0, 0, 10), target = vec3(), ortho = 10 }\n" -- 20 units a metre
local WALL = "local wall = lob.mesh.plane { size = 2, segments = 8 }:transform(mat4.rotate_x(math.pi / 2))\n"

local function svg_of(scene) return process.read(picture.write(scene, "out.svg", "--ticks", 0)) end

local function lines_of(scene)
  local lines = {}
  for x1, y1, x2, y2, rest in svg_of(scene):gmatch('<line x1="(.-)" y1="(.-)" x2="(.-)" y2="(.-)"(.-)/>') do
    lines[#lines + 1] = { x1 + 0, y1 + 0, x2 + 0, y2 + 0, is_dim = rest ~= "" }
  end
  return lines
end

-- The x range of each line, with "~" for one that is dimmed.
local function ranges_of(scene)
  local words = {}
  for i, line in ipairs(lines_of(scene)) do
    words[i] = ("%g%s%g"):format(line[1], line.is_dim and "~" or "-", line[3])
  end
  return table.concat(words, " ")
end

local function length_of(lines)
  local sum = 0
  for _, line in ipairs(lines) do sum = sum + math.sqrt((line[3] - line[1]) ^ 2 + (line[4] - line[2]) ^ 2) end
  return sum
end

-- The SVG as librsvg draws it, and the PNG.
local function pictures_of(scene)
  local path = picture.write(scene, "out.svg", "--out", "out.png", "--ticks", 0)
  local drawn = path .. ".png"
  check.equal(process.shell(("rsvg-convert %s -o %s"):format(process.quote(path), process.quote(drawn))).status, 0)
  return picture.frames(drawn, 200, 200)[1], picture.frames(path:gsub("svg$", "png"), 200, 200)[1]
end

local function is_alike(a, b)
  for shift = 0, 16, 8 do
    if math.abs((a >> shift & 255) - (b >> shift & 255)) > 6 then return false end
  end
  return true
end

-- Compares the pixels that are not on an edge in the PNG.
local function check_like_png(scene)
  local svg, png = pictures_of(scene)
  local lit = 0
  for y = 1, 198 do
    for x = 1, 198 do
      local wanted = png.at(x, y)
      if wanted ~= 0 then lit = lit + 1 end
      if not is_alike(svg.at(x, y), wanted) then
        local is_edge = false
        for i = 0, 8 do is_edge = is_edge or png.at(x + i % 3 - 1, y + i // 3 - 1) ~= wanted end
        assert(is_edge, ("at %d, %d: %06x, not %06x"):format(x, y, svg.at(x, y), wanted))
      end
    end
  end
  assert(lit > 2000, lit)
end

check.test("a mesh with no fill is only its visible edges", function()
  local scene = [[lob.camera:set { position = vec3(3, 3, 3), target = vec3(), ortho = 2 }
    gfx.mesh(lob.mesh.box(), nil, { hidden = "hide" })]]
  check.equal(svg_of(scene):find("<p"), nil)
  check.equal(#lines_of(scene), 9)
  check.near(length_of(lines_of(scene)), 9 * 100 * math.sqrt(2 / 3), 0.1)
end)

check.test("a line along a seam is cut once, as each mode says", function()
  for case, wanted in pairs {
    ['{ fill = "red", width = 0 } | {}'] = "40-80 120-160",
    ['{ fill = "red", width = 0 } | { hidden = "dim" }'] = "40-80 80~120 120-160",
    ['{ fill = "red", width = 0 } | { hidden = "show" }'] = "40-160",
    ['{ hidden = "dim", width = 0 } | {}'] = "40-80 80~120 120-160",
    ['{ hidden = "dim", width = 0 } | { hidden = "hide" }'] = "40-80 120-160",
    ['{ fill = "#ff000080", width = 0 } | {}'] = "40-160",
  } do
    local scene = "gfx.mesh(wall, nil, %s) gfx.line(vec3(-3, 0, -1), vec3(3, 0, -1), %s)"
    check.equal(ranges_of(FRONT .. WALL .. scene:format(case:match("(.*)|(.*)"))), wanted, case)
  end
end)

check.test("a line that pierces a face in perspective stops at the face", function()
  check.equal(ranges_of(WALL .. [[gfx.mesh(wall, vec3(0, 0, -2), { fill = "red", width = 0 })
    gfx.line(vec3(-0.6, 0.1, -1), vec3(1, 0.1, -3))]]), "40-110")
end)

check.test("lines on a floor that passes the eye are whole, and those under it are gone", function()
  local floor = 'gfx.mesh(lob.mesh.plane { size = 1000 }, vec3(0, %g, 0), { fill = "navy", width = 0 })\n'
  local lines = "for x = -3, 3 do gfx.line(vec3(x, -1, -4), vec3(x, -1, -40)) end"
  local wanted = 0
  for x = -3, 3 do wanted = wanted + 22.5 * math.sqrt(x * x + 1) end
  check.near(length_of(lines_of(floor:format(-1) .. lines)), wanted, 0.1)
  check.equal(#lines_of(floor:format(-0.8) .. lines), 0)
end)

check.test("a convex mesh shows just the edges of the faces that look at the eye", function()
  local run = process.scene(picture.STAGE .. [[
    local at = mat4.compose(vec3(0.2, 0.1, -2), quat.euler(1, 2, 3), vec3(1))
    local ball, seen, count = lob.mesh.icosphere { radius = 1, detail = 1 }:transform(at), {}, 0
    gfx.mesh(ball, nil, { hidden = "hide" })
    for number = 1, select(3, ball:counts()) do
      local face = ball:face(number)
      local a, b, c = ball:vertex(face[1]), ball:vertex(face[2]), ball:vertex(face[3])
      for i = 1, (b - a):cross(c - a):dot(a) < 0 and 3 or 0 do
        local from, to = face[i], face[i % 3 + 1]
        if not seen[to * 1000 + from] then count = count + 1 end
        seen[from * 1000 + to] = true
      end
    end
    print(count)]], "--out", "out.svg", "--ticks", 0)
  check.equal(run.err, "")
  check.equal(select(2, process.read(run.folder .. "/out.svg"):gsub("<line", "")), tonumber(run.out))
end)

check.test("the silhouette of faces that are not flat has no gap", function()
  -- Seen along its axis, give or take, a torus is two loops round the centre, so its lines turn twice round it.
  for _, tilt in ipairs { 0.1, 0.3, 0.5 } do
    local lines = lines_of(([[gfx.mesh(lob.mesh.torus():smooth(2), mat4.compose(vec3(0, 0, -2),
      quat.euler(math.pi / 2 - %g, 0.2, 0.1), vec3(2)), { hidden = "hide", crease = 1 })]]):format(tilt))
    local crossings = {}
    for _, line in ipairs(lines) do
      local from, to = math.atan(line[2] - 100, line[1] - 100), math.atan(line[4] - 100, line[3] - 100)
      to = from + (to - from + math.pi) % (2 * math.pi) - math.pi
      for degree = math.ceil(math.deg(math.min(from, to))), math.floor(math.deg(math.max(from, to))) do
        crossings[degree % 360] = (crossings[degree % 360] or 0) + 1
      end
    end
    for degree = 0, 359 do assert((crossings[degree] or 0) >= 2, degree) end
  end
end)

check.test("a ring and a texture hide lines only where they are opaque", function()
  local line = "gfx.line(vec3(-3, 0.1, -1), vec3(3, 0.1, -1))\n"
  local ring = 'gfx.disc(vec3(0, 0.1, 0), 1, { color = "red", fill = "#0000ff40", width = 5 })'
  check.equal(ranges_of(FRONT .. line .. ring), "40-80 85-115 120-160")
  local lines = lines_of(FRONT .. WALL .. line
    .. 'gfx.mesh(wall, nil, { texture = lob.image(64, 1, function(x) return x > 32 and "red" or "#ff000000" end) })')
  check.near(lines[#lines - 1][3], 100, 0.5)
  check.near(lines[#lines][1], 120, 0.5)
end)

check.test("fills that cross meet where their planes do", function()
  local svg = pictures_of(FRONT .. WALL .. [[
    gfx.mesh(wall, mat4.compose(vec3(), quat.euler(0, 0.5, 0), vec3(4)), { fill = "red", width = 0 })
    gfx.mesh(lob.mesh.box { size = vec3(9, 4, 2) }, vec3(0, 0, -1), { fill = "blue", width = 0 })]])
  for y = 61, 138 do
    for away = 1, 68 do
      check.equal(svg.at(99 - away, y), 0xff0000)
      check.equal(svg.at(100 + away, y), 0x0000ff)
    end
  end
end)

for name, scene in pairs {
  ["bars that overlap in a cycle"] = [[
    for i, color in ipairs { "red", "lime", "blue" } do
      local turn = quat.euler(0, 0, i * 2 * math.pi / 3)
      local at = mat4.compose(turn * vec3(0, 0.5, -3), turn * quat.euler(0, 0.3, 0), vec3(1))
      gfx.mesh(lob.mesh.box { size = vec3(4, 0.4, 0.1) }, at, { fill = color, width = 0 })
    end]],
  ["coplanar fills, of which the later shows"] = FRONT .. WALL .. [[
    gfx.mesh(wall, mat4.scale(vec3(3)), { fill = "red", width = 0 })
    gfx.mesh(wall, vec3(2.5, 0.3, 0), { fill = "blue", width = 0 })
    gfx.mesh(wall, vec3(2.5, 0.3, 0), { fill = "lime", width = 0 })]],
  ["a floor through an unfilled ball, discs and a translucent box"] = [[
    gfx.mesh(lob.mesh.plane { size = 100 }, vec3(0, -1, 0), { fill = "teal", width = 0 })
    gfx.mesh(lob.mesh.sphere { radius = 0.7 }, vec3(-1, -0.9, -2.5), { hidden = "hide", width = 0 })
    gfx.disc(vec3(0.3, -0.9, -2), 0.4, "red")
    gfx.disc(vec3(0.8, -0.9, -2.2), 0.4, "#ffff0080")
    gfx.mesh(lob.mesh.box(), vec3(0.6, -0.8, -2.3), { fill = "#0000ff60", width = 0 })]],
  ["a texture in perspective"] = [[
    local halves = lob.image(128, 128, function(x, y) return (x > 64) == (y > 64) and "red" or "blue" end)
    gfx.mesh(lob.mesh.plane { size = 2 }, vec3(0, -1, -2), { texture = halves })]],
} do
  check.test("the SVG looks like the PNG: " .. name, function() check_like_png(scene) end)
end

check.test("a fill that is wholly hidden is left out", function()
  local svg = svg_of(FRONT .. WALL .. [[gfx.mesh(wall, nil, { fill = "red", width = 0 })
    gfx.mesh(lob.mesh.box(), vec3(0, 0, -2), { fill = "blue" })]])
  check.contains(svg, "#ff0000")
  check.equal(svg:find("#0000ff") or svg:find("<line"), nil)
end)

check.test("a translucent path of many colours is as translucent as in the PNG", function()
  local style = '{ width = 30, colors = { "#ff000040", "#e0200040" } }'
  for _, call in ipairs{ "screen.path({ { 20, 100 }, { 180, 100 } }", "gfx.path({ vec3(-4, 0, 0), vec3(4, 0, 0) }" } do
    local svg = pictures_of(FRONT .. ('lob.gfx.background("black") %s, %s)'):format(call, style))
    check.near(svg.at(100, 100) >> 16 & 255, 0xf0 * 0x40 / 255, 4, call)
  end
end)
