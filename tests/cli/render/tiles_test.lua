-- How tile maps are drawn. The picture shows x and y from 0 to 10, so a cell is 20 pixels a side.
local check, picture, process = require "check", require "picture", require "process"

local FRONT = "lob.camera:set{ position = vec3(5, 5, 20), target = vec3(5, 5, 0), ortho = 10 }\n"
local OBLIQUE = "lob.camera:set{ position = vec3(11, 9, 17), target = vec3(4, 4, 0), ortho = 20 }\n"
local RED = "gfx.world(world, { fill = 'red', width = 0 })"
-- The heights of each solid sign's left and right ends, in half cells.
local HEIGHTS = { ["#"] = { 2, 2 }, X = { 2, 2 }, ["/"] = { 0, 2 }, ["\\"] = { 2, 0 }, _ = { 1, 1 }, a = { 0, 1 },
  b = { 1, 2 } }

local function level(map, is_flat, options)
  return ([[
    local world = lob.world{ flat = %s }
    local level = world:tiles{ map = %q, %s legend = {
      ["#"] = {}, X = { friction_scale = 0 }, ["/"] = { slope = { 0, 1 } }, ["\\"] = { slope = { 1, 0 } },
      _ = { slope = { 0.5, 0.5 } }, a = { slope = { 0, 0.5 } }, b = { slope = { 0.5, 1 } },
      ["-"] = { one_way = true }, [">"] = { one_way = vec3(1, 0, 0) }, ["~"] = { sensor = true },
      ["^"] = { sensor = true }, o = { shape = lob.shape.sphere{ radius = 0.25 } } } }
  ]]):format(is_flat, map, options or "")
end

local function svg_of(scene, ticks)
  return process.read(picture.write(scene, "out.svg", "--ticks", ticks or 0))
end

-- Each line as { x1, y1, x2, y2 } in cells, from its lower left end.
local function lines_of(scene, ticks)
  local lines = {}
  for x1, y1, x2, y2 in svg_of(scene, ticks):gmatch('<line x1="(.-)" y1="(.-)" x2="(.-)" y2="(.-)"') do
    x1, y1, x2, y2 = x1 / 20, 10 - y1 / 20, x2 / 20, 10 - y2 / 20
    lines[#lines + 1] = (x1 < x2 or x1 == x2 and y1 < y2) and { x1, y1, x2, y2 } or { x2, y2, x1, y1 }
  end
  return lines
end

local function text_of(lines)
  local words = {}
  for i, line in ipairs(lines) do words[i] = ("%g,%g-%g,%g"):format(table.unpack(line)) end
  table.sort(words)
  return table.concat(words, " ")
end

local function flat_outline(map, drawing, options)
  return text_of(lines_of(FRONT .. level(map, true, options) .. (drawing or "gfx.world(world)")))
end

-- Eight rows of eight signs, and the same as text.
local function random_map()
  local signs, rows, lines = "####XX/\\_ab....", {}, {}
  for y = 0, 7 do
    rows[y] = {}
    for x = 0, 7 do
      local i = math.random(#signs)
      rows[y][x] = signs:sub(i, i)
    end
    lines[8 - y] = table.concat(rows[y], "", 0, 7)
  end
  return rows, table.concat(lines, "\n")
end

-- Goes round every tile in short steps, and cancels the steps that are taken both ways. Returns the length of those
-- that are left, and how many of them do not go straight on from another. Coordinates are in half cells.
local function boundary_of(rows)
  local steps = {}
  local function key(x, y, dx, dy) return ("%d %d %d %d"):format(x, y, dx, dy) end
  local function step(x, y, dx, dy)
    local back = key(x + dx, y + dy, -dx, -dy)
    if steps[back] then steps[back] = nil else steps[key(x, y, dx, dy)] = { x, y, dx, dy } end
  end
  for y = 0, 14, 2 do
    for x = 0, 14, 2 do
      local left, right = table.unpack(HEIGHTS[rows[y // 2][x // 2]] or {})
      if left then
        step(x, y, 2, 0)
        for i = 0, right - 1 do step(x + 2, y + i, 0, 1) end
        step(x + 2, y + right, -2, left - right)
        for i = left, 1, -1 do step(x, y + i, 0, -1) end
      end
    end
  end
  local length, corners = 0, 0
  for _, kept in pairs(steps) do
    local x, y, dx, dy = table.unpack(kept)
    length = length + math.sqrt(dx ^ 2 + dy ^ 2) / 2
    if not steps[key(x - dx, y - dy, dx, dy)] then corners = corners + 1 end
  end
  return length, corners
end

check.test("a hill of tiles and slopes is one outline, with a line for each side", function()
  check.equal(flat_outline("../#X\\.\nab##X#\\"), "0,0-2,1 0,0-7,0 2,1-3,2 3,2-5,2 5,2-7,0")
end)

check.test("random maps have the outline that is left when shared sides cancel", function()
  math.randomseed(1)
  for _ = 1, 8 do
    local rows, map = random_map()
    local length, corners = boundary_of(rows)
    local lines, drawn = lines_of(FRONT .. level(map, true) .. "gfx.world(world)"), 0
    for _, line in ipairs(lines) do drawn = drawn + math.sqrt((line[3] - line[1]) ^ 2 + (line[4] - line[2]) ^ 2) end
    check.near(drawn, length, 1e-6)
    check.equal(#lines, corners, map)
    check.equal(#lines_of(OBLIQUE .. level(map, false) .. "gfx.world(world)"), 3 * corners, map)
  end
end)

check.test("a translucent fill covers each pixel of the tiles once, and no other", function()
  math.randomseed(2)
  local rows, map = random_map()
  for _, angle in ipairs{ 0, 0.2 } do
    local shown = picture.of(FRONT .. level(map, true) .. ([[
      for _, collider in pairs(level.colliders) do collider.rotation = quat.axis_angle(vec3(0, 0, 1), %g) end
      gfx.shape(level, { fill = "#ffffff80", width = 0 })]]):format(angle))
    for pixel = 0, 200 * 200 - 1 do
      local u, v = (pixel % 200 + 0.5) / 20, 10 - (pixel // 200 + 0.5) / 20
      local x, y = u * math.cos(angle) + v * math.sin(angle), v * math.cos(angle) - u * math.sin(angle)
      local heights = HEIGHTS[(rows[y // 1] or {})[x // 1]]
      local depth = heights and (heights[1] + (heights[2] - heights[1]) * (x % 1)) / 2 - y % 1 or -1
      if math.abs(depth) > 1e-6 then check.equal(shown.at(pixel % 200, pixel // 200), depth > 0 and 0x808080 or 0) end
    end
  end
end)

check.test("the map's position and size place it, and its depth extrudes it", function()
  check.equal(flat_outline("##", nil, "position = vec2(1, 2), size = 3,"), "1,2-1,5 1,2-7,2 1,5-7,5 7,2-7,5")
  local above = "lob.camera:set{ position = vec3(5, 20, -5), target = vec3(5, 0, -5), up = vec3(0, 0, -1), ortho = 10 }"
  local slab = level("###", false, "position = vec3(1, 0, -5), depth = 4,")
  local lit = picture.of(above .. slab .. RED).lit()
  check.equal(table.concat({ lit.left, lit.right, lit.top, lit.bottom }, " "), "20 80 60 140")
end)

check.test("one-way tiles show the side that stops things, and cover nothing", function()
  check.equal(flat_outline("...>\n#--."), "0,0-0,1 0,0-1,0 0,1-1,1 1,0-1,1 1,1-3,1 4,1-4,2")
  check.equal(#lines_of(OBLIQUE .. level("---", false) .. "gfx.world(world)"), 4)
  local shown = picture.of(FRONT .. level("---", true) .. RED)
  check.equal(shown.at(30, 181), 0xff0000)
  check.equal(shown.at(30, 190), 0)
end)

check.test("sensors have their own colour, and join only those of their own sign", function()
  local svg = svg_of(FRONT .. level("#~~^", true) .. "gfx.world(world)")
  check.equal(select(2, svg:match('stroke="#8492b0".-</g>'):gsub("<line", "")), 4)
  check.equal(select(2, svg:match('stroke="#98c379".-</g>'):gsub("<line", "")), 8)
end)

check.test("an entry with a shape of its own is that shape in each cell", function()
  local shown = picture.of(FRONT .. level("o.o", true, "size = 2,") .. RED)
  local lit = shown.lit()
  check.equal(table.concat({ lit.left, lit.right, lit.top, lit.bottom }, " "), "15 105 175 185")
  check.equal(shown.at(60, 180), 0)
end)

check.test("one collider draws its own part of the outline, and parts from the rest when it moves", function()
  check.equal(flat_outline("#X", "gfx.shape(level.colliders.X)"), "1,0-2,0 1,1-2,1 2,0-2,1")
  check.equal(flat_outline("#X", "level.colliders.X.position = vec2(0, 3) gfx.shape(level)"),
    "0,0-0,1 0,0-1,0 0,1-1,1 1,0-1,1 1,3-1,4 1,3-2,3 1,4-2,4 2,3-2,4")
end)

check.test("a picture follows `set`, and outlives the map's removal", function()
  local scene = FRONT .. level("###", true) .. [[
    function lob.update() level:set(lob.tick(), 1, ".") end
    function lob.draw()
      gfx.shape(level)
      if lob.tick() < 2 then return end
      level:remove()
      gfx.shape(level)
      level, world = nil, nil
      collectgarbage()
    end]]
  check.equal(text_of(lines_of(scene, 2)), "2,0-2,1 2,0-3,0 2,1-3,1 3,0-3,1")
end)

check.test("any view of a large map shows what a box in each cell would", function()
  local scene = [[
    local world, map, boxes = lob.world(), {}, %s
    for i = 0, 40 * 40 - 1 do map[i + 1] = (i %% 2 == 0 and i // 40 %% 2 == 0) and 1 or 0 end
    local level = world:tiles{ map = map, width = 40, depth = 3, legend = { {} } }
    lob.camera:set{ %s }
    if not boxes then gfx.shape(level, "white") end
    for _, center in ipairs(boxes and level:find(1) or {}) do
      -- With a crease, even a small box is drawn as lines with round caps, as the map is.
      gfx.shape(lob.shape.box{ center = center, size = vec3(1, 1, 3) }, { color = "white", crease = 0.1 })
    end]]
  for _, camera in ipairs{
    "position = vec3(20, 20, 6), target = vec3(20, 20, 0)",
    "position = vec3(13.5, 20.3, 0.2), target = vec3(30, 31, 0), fov = 0.5",
    "position = vec3(25, 15, 9), target = vec3(20, 20, 0), ortho = 8",
    "position = vec3(20, 20, 6), target = vec3(20, 20, 12)",
  } do
    local tiles, boxes = picture.of(scene:format(false, camera)), picture.of(scene:format(true, camera))
    for pixel = 0, 200 * 200 - 1 do
      check.near(tiles.at(pixel % 200, pixel // 200) & 255, boxes.at(pixel % 200, pixel // 200) & 255, 24)
    end
  end
end)

check.test("the cells that are out of view add nothing to an SVG", function()
  local svg = svg_of(FRONT .. level((("#"):rep(1000) .. "\n"):rep(1000), true, "position = vec2(-500, -500),")
    .. "gfx.world(world)")
  check.equal(select(2, svg:gsub("<line", "")), 0)
  check.equal(select(2, svg:gsub("<polygon", "")) <= 2 * 14, true)
end)
