-- On 120x120 paper the margin is 10 mm, so the stage's point (x, y) is at (10 + x / 2, 10 + y / 2).
local check, picture, process = require "check", require "picture", require "process"

local function svg_of(scene, paper, ...)
  return process.read(picture.write(scene, "out.svg", "--ticks", 0, "--plotter", paper or "120x120", ...))
end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

-- The strokes in order, with the pen's distance when down and when up, and the bounds.
local function plot_of(scene)
  local plot = { length = 0, travel = 0, left = math.huge, right = 0, top = math.huge, bottom = 0 }
  local pen
  for label, body in svg_of(scene):gmatch('inkscape:label="%d+ (.-)"(.-)</g>') do
    for points in body:gmatch('points="(.-)"') do
      local stroke = { color = label, text = points }
      for x, y in points:gmatch("([^ ,]+),([^ ,]+)") do
        local point, sum = { x = x + 0, y = y + 0 }, #stroke > 0 and "length" or "travel"
        plot[sum] = plot[sum] + distance(pen or point, point)
        plot.left, plot.right = math.min(plot.left, point.x), math.max(plot.right, point.x)
        plot.top, plot.bottom = math.min(plot.top, point.y), math.max(plot.bottom, point.y)
        stroke[#stroke + 1], pen = point, point
      end
      plot[#plot + 1] = stroke
    end
  end
  return plot
end

check.test("the picture is centred within the margins, and named paper turns to suit it", function()
  local diagonal = "screen.line({ 0, 0 }, { 1e4 * %d, 1e4 * %d })"
  for _, case in ipairs {
    { "a4", 400, 200, "297", "210", "10,35.75 287,174.25" },
    { "A3", 100, 200, "297", "420", "48.5,10 248.5,410" },
    { "LETTER", 200, 200, "215.9", "279.4", "10,41.75 205.9,237.65" },
    { "150X200", 400, 200, "150", "200", "10,67.5 140,132.5" },
    { "40.5x30", 200, 200, "40.5", "30", "8.25,3 32.25,27" },
  } do
    local paper, x, y, width, height, points = table.unpack(case)
    local svg = svg_of(diagonal:format(x, y), paper, "--size", x .. "x" .. y)
    check.contains(svg, ('width="%smm" height="%smm" viewBox="0 0 %s %s"'):format(width, height, width, height))
    check.contains(svg, ('points="%s"'):format(points))
  end
end)

check.test("a bad size, or no SVG, is a wrong call", function()
  for _, size in ipairs { "", "A7", "200", "200x", "x200", "9x100", "100x10001", "-20x20", "nanxnan", "20x20x20" } do
    local run = process.lob("--plotter", size, "--out", process.folder() .. "/a.svg")
    check.equal(run.status, 2, size)
    check.contains(run.err, "--plotter: wanted A0 to A6")
  end
  for _, other in ipairs { "--headless", "--out=" .. process.folder() .. "/a.png" } do
    local run = process.lob("--plotter", "A4", other)
    check.equal(run.status, 2)
    check.contains(run.err, "--plotter needs an SVG")
  end
end)

check.test("the file has only layers of strokes, which show on white, on any number of threads", function()
  local scene = [[
    gfx.mesh(lob.mesh.box(), vec3(1, 1, -3), { fill = "red", color = "white" })
    gfx.mesh(lob.mesh.box(), vec3(-1, 1, -3), { texture = lob.image(1, 1, function() return "red" end) })
    gfx.disc(vec3(0, -1, -3), 0.5, "#0000ff80")
    screen.line({ 0, 190 }, { 200, 190 }, "blue")
    screen.text({ 5, 5 }, '<text a="&">\xff', "yellow")]]
  local path = picture.write(scene, "out.svg", "--ticks", 0, "--plotter", "A4", "--threads", 1)
  check.equal(process.shell("xmllint --noout " .. process.quote(path)).err, "")
  local svg, layers = process.read(path), {}
  for name in svg:gmatch("<(%a+)") do assert(name == "svg" or name == "g" or name == "polyline", name) end
  check.equal(svg:find("opacity") or svg:find('fill="#'), nil)
  for layer in svg:gmatch('groupmode="layer" inkscape:label="(.-)>') do layers[#layers + 1] = layer end
  -- Yellow's luma is 0.9278 of 255, and is brought down to 150.
  check.equal(table.concat(layers, "|"),
    '1 #0000ff" stroke="#0000ff"|2 #ffff00" stroke="#a2a200"|3 #ffffff" stroke="#000000"')
  check.equal(svg_of(scene, "A4", "--threads", 3), svg)
end)

check.test("hidden and dimmed edges are cut, and a plain mesh keeps them all", function()
  local scene = "lob.camera:set { position = vec3(3, 3, 3), target = vec3(), ortho = 2 } "
    .. "gfx.mesh(lob.mesh.box(), nil, { %s })"
  for style, edges in pairs { ['hidden = "hide"'] = 9, ['hidden = "dim"'] = 9, ["fill = true"] = 9, [""] = 12 } do
    check.near(plot_of(scene:format(style)).length, edges * 50 * math.sqrt(2 / 3), 0.02, style)
  end
end)

check.test("a box seen square on is one loop of four sides", function()
  local plot = plot_of [[lob.camera:set { position = vec3(0, 0, 9), target = vec3(), ortho = 2 }
    gfx.mesh(lob.mesh.box { segments = 3 })
    gfx.mesh(lob.mesh.box())]]
  check.near(plot.length, 8 * 50, 0.01)
  plot = plot_of "lob.camera:set { position = vec3(0, 0, 9), target = vec3(), ortho = 2 } gfx.mesh(lob.mesh.box())"
  check.equal(#plot, 1)
  check.equal(#plot[1], 5)
  check.near(plot.length, 200, 0.01)
end)

check.test("lines that overlap are drawn once, in the last one's colour, at any angle", function()
  for _, angle in ipairs { 0, 1e-7, 0.7, math.pi / 2, 2.5 } do
    local plot = plot_of(([[
      local function at(t, side) return vec2(100 + t * math.cos(%.17g), 100 + t * math.sin(%.17g) + (side or 0)) end
      screen.line(at(-80, 1e-4), at(20), "red")
      screen.line(at(80, 1e-4), at(-20), "red")
      screen.line(at(-10), at(30, 1e-4), "blue")]]):format(angle, angle))
    check.equal(#plot, 3)
    check.equal(plot[1].color, "#0000ff")
    check.near(distance(plot[1][1], plot[1][2]), 20, 0.01)
    check.near(plot.length, 80, 0.01)
  end
end)

check.test("lines that are only close are all kept, and dots are drawn once", function()
  local plot = plot_of [[
    for i = 0, 9 do screen.line({ 0, 50 + i / 10 }, { 200, 50 + i / 10 }) end
    for _ = 1, 3 do gfx.point(vec3(0, 0, -1)) end]]
  check.near(plot.length, 1000, 0.01)
  check.equal(#plot, 11)
  check.equal(plot[11].text, "60,60 60,60")
end)

check.test("shuffled sides become one stroke, and shuffled hatching is drawn to and fro", function()
  local plot = plot_of [[
    local function corner(i) return vec2(100) + 80 * vec2(math.cos(i * math.pi / 25), math.sin(i * math.pi / 25)) end
    for i = 1, 50 do screen.line(corner(i * 7 % 50 + i % 2), corner(i * 7 % 50 + 1 - i % 2)) end]]
  check.equal(#plot, 1)
  check.near(plot.length, 100 * 40 * math.sin(math.pi / 50), 0.02)
  plot = plot_of "for i = 0, 99 do screen.line({ 20, i * 37 % 100 * 2 }, { 180, i * 37 % 100 * 2 }) end"
  check.equal(#plot, 100)
  check.near(plot.travel, 99, 0.01)
end)

check.test("a loop starts at its point nearest to the pen", function()
  local plot = plot_of "screen.line({ 0, 0 }, { 100, 60 }) screen.circle({ 100, 100 }, 30)"
  check.near(plot.travel, 5, 0.01)
  check.near(plot.length, math.sqrt(50 ^ 2 + 30 ^ 2) + 2 * math.pi * 15, 0.05)
end)

check.test("discs and 2D shapes are outlines, and hide what is under them", function()
  -- Each of two circles that pass through each other's centres has a third of its rim inside the other.
  for _, scene in ipairs {
    'gfx.disc(vec3(0, 0, -1), 0.4, "red") gfx.disc(vec3(0.4, 0, -1), 0.4, "blue")',
    'screen.circle({ 100, 100 }, 40, { fill = "red" }) screen.circle({ 140, 100 }, 40, { fill = "blue" })',
  } do
    local plot = plot_of(scene)
    check.near(plot.length, 2 * math.pi * 20 * 5 / 3, 0.1)
    check.equal(#plot, 2)
    check.near(distance(plot[2][1], plot[2][#plot[2]]), 20 * math.sqrt(3), 0.05)
  end
  local mask = plot_of [[gfx.line(vec3(-2, 0, -1), vec3(2, 0, -1))
    screen.polygon({ { 20, 0 }, { 100, 160 }, { 180, 0 }, { 180, 200 }, { 20, 200 } }, { fill = "black" })]]
  check.near(mask.length, (20 + 60 + 20) / 2, 0.01)
end)

check.test("a graded path takes a few pens", function()
  local plot = plot_of 'gfx.path({ vec3(-1, 0, -1), vec3(1, 0, -1) }, { colors = { "red", "blue" } })'
  check.equal(#plot, 6)
  check.equal(plot[1].color .. plot[6].color, "#0000ff#ff0000")
  check.near(plot.length, 100, 0.01)
  check.equal(#plot_of 'screen.path({ { 0, 9 }, { 200, 9 } }, { colors = { "red", "blue" } })', 6)
end)

check.test("a dashed outline stands for its shape's fill", function()
  local style = '{ fill = "red", color = "blue", dash = 10, width = 1 })'
  for _, call in ipairs{ "screen.circle({ 100, 100 }, 50, ", "gfx.disc(vec3(0, 0, -1), 0.5, " } do
    local plot = plot_of(call .. style)
    assert(#plot > 10)
    for _, stroke in ipairs(plot) do check.equal(stroke.color, "#0000ff", call) end
  end
end)

check.test("text is closed outlines, where the PNG has it", function()
  local scene = 'screen.text({ 100, 60 }, "HO", { size = 60, align = "center" })'
  local plot, lit = plot_of(scene), picture.of(scene).lit()
  check.equal(#plot, 3)
  for _, stroke in ipairs(plot) do check.equal(distance(stroke[1], stroke[#stroke]), 0) end
  for side, pixel in pairs(lit) do check.near(plot[side], 10 + pixel / 2, 1, side) end
end)

check.test("nothing leaves the frame", function()
  local plot = plot_of [[
    gfx.mesh(lob.mesh.plane { size = 50, segments = 20 }, vec3(0, -1, 0), { width = 30 })
    screen.line({ -1e308, 0 }, { 1e308, 5 })
    screen.circle({ 0, 0 }, 1e300, { fill = "#ff000080" })
    screen.text({ 150, -20 }, "Wide", { size = 60 })]]
  check.equal(("%g %g %g %g"):format(plot.left, plot.top, plot.right, plot.bottom), "10 10 110 110")
  check.equal(#plot_of "", 0)
end)
