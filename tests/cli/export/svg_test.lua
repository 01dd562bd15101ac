local check, picture, process = require "check", require "picture", require "process"

local function svg_of(text)
  local path = picture.write(text, "out.svg", "--ticks", 0)
  local parsed = process.shell("xmllint --noout " .. process.quote(path))
  check.equal(parsed.err, "")
  check.equal(parsed.status, 0)
  return process.read(path)
end

local function lines_of(svg)
  local lines = {}
  for x1, y1, x2, y2, rest in svg:gmatch('<line x1="(.-)" y1="(.-)" x2="(.-)" y2="(.-)"(.-)/>') do
    lines[#lines + 1] = { x1 = x1 + 0, y1 = y1 + 0, x2 = x2 + 0, y2 = y2 + 0, is_dim = rest ~= "" }
  end
  return lines
end

check.test("lines are real, clipped, and keep their style", function()
  local svg = svg_of [[gfx.line(vec3(1, 0, -2), vec3(1, 0, 2), { color = "#ff000080", width = 2 })]]
  check.contains(svg, 'width="200" height="200"')
  check.contains(svg, 'stroke="#ff0000" stroke-opacity="0.502" stroke-width="2"')
  local lines = lines_of(svg)
  check.equal(#lines, 1)
  check.equal(lines[1].x1, 150)
  check.equal(lines[1].y1, 100)
  check.near(lines[1].x2, 202, 2)
end)

check.test("a box seen from a corner has nine edges in front and three behind", function()
  for hidden, wanted in pairs { show = { 12, 0 }, dim = { 9, 3 }, hide = { 9, 0 } } do
    local counts = { 0, 0 }
    local scene = 'gfx.mesh(lob.mesh.box(), mat4.compose(vec3(0, 0, -2), quat.euler(0.6, 0.7, 0), vec3(1)), '
      .. '{ hidden = %q })'
    for _, line in ipairs(lines_of(svg_of(scene:format(hidden)))) do
      local kind = line.is_dim and 2 or 1
      counts[kind] = counts[kind] + 1
    end
    check.equal(table.concat(counts, " "), table.concat(wanted, " "), hidden)
  end
end)

check.test("a disc cuts the line behind it, and far discs come first", function()
  local svg = svg_of [[
    gfx.disc(vec3(0, 0, -2), 0.5, "red")
    gfx.disc(vec3(0, 0, -10), 1, "blue")
    gfx.line(vec3(-2, 0, -4), vec3(2, 0, -4))
  ]]
  check.contains(svg, 'r="10" fill="#0000ff"/>\n<circle cx="100" cy="100" r="25" fill="#ff0000"')
  local lines = lines_of(svg)
  check.equal(#lines, 2)
  check.near(lines[1].x2, 75, 0.01)
  check.near(lines[2].x1, 125, 0.01)
end)

check.test("text stays text, and any bytes give valid XML", function()
  local svg = svg_of [[
    gfx.label(vec3(0, 0, -1), '<b>& "größe 抛物线" ]' .. ']>')
    screen.text({ 5, 5 }, "=1+1\nsecond", { size = 20, align = "right" })
    local bytes = {}
    for i = 0, 255 do bytes[#bytes + 1] = string.char(i) end
    screen.text({ 0, 0 }, table.concat(bytes) .. "\xed\xa0\x80 \xef\xbf\xbf "
      .. "\xf4\x90\x80\x80 \xc0\xbc \xe0\x80\xa6 \xe2\x82")
  ]]
  check.contains(svg, '>&lt;b&gt;&amp; "größe 抛物线" ]]&gt;</text>')
  check.contains(svg, 'font-size="20" font-family="sans-serif" text-anchor="end"')
  check.contains(svg, ">=1+1</text>")
  check.contains(svg, ">second</text>")
end)

check.test("the 2D layer is shapes, and a texture is embedded once", function()
  local svg = svg_of [[
    screen.rect({ 10, 20 }, { 30, 40 }, { fill = "red", radius = 5 })
    screen.line({ -1e308, 0 }, { 1e308, 5 })
    local image = lob.image(2, 1, function(x) return x == 1 and "lime" or "blue" end)
    for _ = 1, 2 do screen.triangle(image, { { 0, 50 }, { 100, 50 }, { 0, 0 } }, { { 0, 0 }, { 1, 0 }, { 0, 1 } }) end
  ]]
  check.contains(svg, '<rect x="10" y="20" width="30" height="40" rx="5"')
  check.equal(svg:find('[" ,-]inf') or svg:find('[" ,-]nan'), nil)
  local scale_x, scale_y = svg:match("matrix%((%S+) %S+ %S+ (%S+)")
  check.near(scale_x + 0, 50)
  check.near(scale_y + 0, 50)
  check.equal(select(2, svg:gsub("base64,", "")), 1)
  local png = process.folder() .. "/texture.png"
  process.shell(("echo %s | base64 -d >%s"):format(svg:match('base64,(.-)"'), process.quote(png)))
  local texture = picture.frames(png, 2, 1)[1]
  check.equal(texture.at(0, 0), 0x00ff00)
  check.equal(texture.at(1, 0), 0x0000ff)
end)

check.test("a fill that reaches far outside the picture is clipped", function()
  local text = process.read(picture.write([[
    local world = lob.world { flat = true }
    world:collider { position = { 0, -1, -2 } }
    gfx.world(world)]], "out.svg", "--ticks", 0))
  check.contains(text, "<polygon")
  for points in text:gmatch('points="(.-)"') do
    for x, y in points:gmatch("([^ ,]+),([^ ,]+)") do
      assert(math.abs(tonumber(x)) < 2e4 and tonumber(y) > 149 and tonumber(y) < 2e4, points)
    end
  end
end)
