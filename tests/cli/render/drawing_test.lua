local check, picture, process = require "check", require "picture", require "process"

check.test("each tick has a picture of its own, and the background stays", function()
  local scene = [[
    gfx.background("#102030")
    screen.rect({ 0, 0 }, { 10, 10 }, { fill = "red" })
    function lob.update() screen.rect({ 10 * lob.tick(), 0 }, { 10, 10 }, { fill = "lime" }) end
  ]]
  check.equal(picture.of(scene, 0).at(5, 5), 0xff0000)
  local later = picture.of(scene, 2)
  check.equal(later.at(5, 5), 0x102030)
  check.equal(later.at(15, 5), 0x102030)
  check.equal(later.at(25, 5), 0x00ff00)
end)

check.test("the picture holds what it draws, and copies what can change", function()
  local shown = picture.of [[
    local place = lob.transform { position = vec3(0, 0, -3) }
    gfx.mesh(lob.mesh.box { size = 2 }, place, { texture = lob.image(1, 1, function() return "blue" end) })
    place.position = vec3(100, 0, 0)
    collectgarbage()
    for _ = 1, 100 do lob.mesh.sphere() end
  ]]
  check.equal(shown.at(100, 100), 0x0000ff)
  check.equal(shown.lit().left, 50)
  check.equal(shown.lit().right, 150)
end)

check.test("the 2D layer goes over the world in call order, with outlines only where asked", function()
  local shown = picture.of [[
    screen.rect({ 60, 60 }, { -40, -40 }, { fill = "red", color = { 0, 1, 0 } })
    screen.circle({ 60, 60 }, 10, { fill = true, color = "blue" })
    screen.rect({ 100, 20 }, { 1e300, 20 }, { fill = "yellow" })
    screen.polygon({ { 20, 100 }, { 80, 100 }, { 20, 160 } }, { fill = "#ffffff80" })
    screen.path({ { 100, 100 }, { 160, 100 }, { 160, 160 } }, { closed = true, width = 4, color = "cyan" })
    gfx.disc(vec3(0, 0, -1), 5, "black")
  ]]
  for _, case in ipairs {
    { 19, 40, 0 }, { 20, 40, 0x00ff00 }, { 21, 40, 0xff0000 }, { 57, 57, 0x0000ff }, { 99, 20, 0 },
    { 100, 20, 0xffff00 },
    { 199, 39, 0xffff00 }, { 30, 110, 0x808080 }, { 70, 150, 0 }, { 130, 130, 0x00ffff }, { 150, 110, 0 },
  } do
    check.equal(shown.at(case[1], case[2]), case[3], case[1] .. ", " .. case[2])
  end
end)

check.test("points, arrows, axes, curves and shapes land where the camera puts them", function()
  local shown = picture.of [[
    gfx.point(vec3(-1, 1, -2), "red")
    gfx.arrow(vec3(0, 1.6, -2), vec3(1, 0, 0), { color = "lime", width = 2 })
    gfx.axes(vec3(-1.5, -1.5, -2), { size = 0.5, width = 2, color = "blue" })
    gfx.path(lob.curve.bezier { vec3(0, 0, -2), vec3(0.5, 1, -2), vec3(1, 0, -2) }, { color = "yellow", width = 3 })
    gfx.shape(lob.shape.sphere { center = vec3(1, -1, -2), radius = 0.2 }, { fill = "cyan", width = 0 })
    gfx.shape(lob.shape.capsule { a = vec3(-0.5, -1, -2), b = vec3(0.3, -1, -2), radius = 0.1 }, { fill = "white" })
  ]]
  check.equal(shown.at(51, 48), 0xff0000)
  check.equal(shown.at(54, 50), 0)
  check.equal(shown.at(120, 20), 0x00ff00)
  check.equal(shown.at(141, 23) > 0 and shown.at(109, 23) == 0, true, "barbs at the tip only")
  check.equal(shown.at(35, 175), 0x0000ff)
  check.equal(shown.at(25, 165), 0x0000ff)
  check.equal(shown.at(125, 75), 0xffff00)
  check.equal(shown.at(150, 150), 0x00ffff)
  check.equal(shown.at(80, 150) > 0 and shown.at(110, 150) > 0 and shown.at(95, 140) == 0, true, "a level capsule")
end)

check.test("a flat box and a flat hull each draw as one polygon", function()
  local function drawn(call)
    return picture.of(call:format('{ fill = "red", color = "lime", width = 2 }'))
  end
  local wanted = drawn "gfx.mesh(lob.mesh.plane { size = 2, normal = vec3(0, 0, 1) }, vec3(0, 0, -2), %s)"
  for _, shape in ipairs {
    "box { center = vec3(0, 0, -2), size = vec2(2, 2) }",
    "hull { { -1, -1, -2 }, { 1, -1, -2 }, { 1, 1, -2 }, { -1, 1, -2 } }",
  } do
    local shown = drawn("gfx.shape(lob.shape." .. shape .. ", %s)")
    for x = 40, 160 do check.equal(shown.at(x, 80), wanted.at(x, 80), shape .. " at " .. x) end
  end
end)

check.test("text is sized and aligned by its style, and a label behind the eye is left out", function()
  local centred = picture.of([[gfx.label(vec3(0, 0, -1), "HH", { size = 40 }) gfx.label(vec3(0.5, 0, 1), "no")]]).lit()
  check.near((centred.left + centred.right) / 2, 100, 1.5)
  check.near((centred.top + centred.bottom) / 2, 100, 2)
  check.near(centred.bottom - centred.top, 29, 2)
  local two = picture.of([[screen.text({ 150, 90 }, "H\r\nHH",
    { size = 20, align = "right", valign = "bottom" })]]).lit()
  check.near(two.right, 149, 2)
  check.near(two.bottom, 84.5, 1)
  check.near(two.bottom - two.top, 25 + 15, 1)
end)

check.test("an image file maps onto a triangle with UV (0, 0) at its bottom left", function()
  local file = process.folder() .. "/größe.PNG"
  check.equal(process.shell("convert xc:red xc:blue -append png:" .. process.quote(file)).status, 0)
  local shown = picture.of(([[
    local image = lob.image(%q)
    assert(image == lob.image(1, 2, function(_, y) return y == 1 and "red" or "blue" end))
    assert(select(2, image:size()) == 2 and image:get(1, 2) == lob.color "blue")
    assert(image:sample(vec2(7.5, -0.1)) == lob.color "red")
    screen.triangle(image, { { 0, 200 }, { 200, 200 }, { 0, 0 } }, { { 0, 0 }, { 1, 0 }, { 0, 1 } })
  ]]):format(file))
  check.equal(shown.at(10, 90), 0xff0000)
  check.equal(shown.at(10, 110), 0x0000ff)
  check.equal(shown.at(150, 110), 0)
end)

check.test("an image file keeps its colours and clear parts, however it was saved", function()
  local folder, lines = process.folder(), {}
  for name, options in pairs{
    ["palette.png"] = "PNG8:", ["keyed.png"] = "-define png:color-type=2 ", ["deep.png"] = "PNG64:",
    ["interlaced.png"] = "-interlace PNG PNG32:", ["gray.png"] = "-define png:color-type=4 ",
    ["gray_keyed.png"] = "-define png:color-type=0 ", ["gray.jpg"] = "-colorspace Gray ",
    ["progressive.jpg"] = "-type TrueColor -interlace JPEG ",
  } do
    check.equal(process.shell(("convert -size 16x16 xc:'#ccc' xc:none +append %s%s/%s"):format(options, folder,
      name)).status, 0)
    lines[#lines + 1] = ("look(%q, %d)"):format(folder .. "/" .. name, name:find "jpg" and 1 or 0)
  end
  local result = process.scene([[local function look(file, alpha)
    local image = lob.image(file)
    assert(image:get(1, 1):hex() == "#cccccc" and image:get(32, 16).a == alpha,
      file .. image:get(1, 1) .. image:get(32, 16))
  end ]] .. table.concat(lines, " "), "--ticks", 0)
  check.equal(result.err, "")
end)

check.test("a JPEG is turned as its orientation tag says, in either byte order", function()
  local folder = process.folder()
  local plain = process.shell("convert -size 32x16 '(' xc:red xc:lime +append ')' '(' xc:blue xc:white +append ')' "
    .. "-append -strip JPEG:-").out
  for orientation = 1, 9 do
    local order = orientation % 2 == 0 and ">" or "<"
    local exif = "Exif\0\0" .. (order == ">" and "MM" or "II")
      .. string.pack(order .. "I2I4 I2 I2I2I4I4 I2I2I4I2xx I4", 42, 8, 2, 0x100, 4, 1, 64, 0x112, 3, 1, orientation, 0)
    process.write(("%s/%d.jpg"):format(folder, orientation),
      plain:sub(1, 2) .. string.pack(">I2I2", 0xffe1, #exif + 2) .. exif .. plain:sub(3))
  end
  local result = process.scene(([[for orientation = 1, 9 do
    local image = lob.image(%q .. orientation .. ".jpg")
    local function at(x, y)
      local color = image:get(x, y)
      return color.r > 0.5 and (color.g > 0.5 and "w" or "r") or color.g > 0.5 and "g" or "b"
    end
    local width, height = image:size()
    io.write(width, at(1, 1), at(width, 1), at(1, height), at(width, height), " ")
  end]]):format(folder .. "/"), "--ticks", 0)
  check.equal(result.err .. result.out, "64rgbw 64grwb 64wbgr 64bwrg 32rbgw 32brwg 32wgbr 32gwrb 64rgbw ")
end)

check.test("a PNG or a JPEG that is cut off anywhere is refused", function()
  for _, name in ipairs{ "/a.png", "/a.jpg" } do
    local file = process.folder() .. name
    check.equal(process.shell("convert -size 4x4 gradient: " .. file).status, 0)
    local result = process.scene(([[local whole = io.open(%q):read "a"
      for length = 4, #whole - 1 do
        io.open(tostring(length), "w"):write(whole:sub(1, length))
        assert(select(2, pcall(lob.image, tostring(length))):find "the file is cut off")
      end]]):format(file), "--ticks", 0)
    check.equal(result.err, "")
  end
end)

check.test("an image that SDL2_image would misread, or decode before telling its size, is refused", function()
  for options, cause in pairs{ ["-colorspace CMYK JPEG:"] = "are CMYK", ["PPM:"] = "not a PNG or a JPEG" } do
    local file = process.folder() .. "/a"
    check.equal(process.shell("convert -size 4x4 xc:red " .. options .. file).status, 0)
    check.contains(process.scene(("lob.image %q"):format(file)).err, cause)
  end
end)

check.test("wrong calls name their cause and their line", function()
  local run = process.scene([[
    local check = dofile("]] .. os.getenv("PWD") .. [[/tests/lua/check.lua")
    local gfx, screen, o = lob.gfx, lob.screen, vec3()
    check.raises("did you mean 'color'", function() gfx.line(o, o, { colour = "red" }) end)
    check.raises("options go by name", function() gfx.line(o, o, { 1, 0, 0, width = 2 }) end)
    check.raises("'width'", function() gfx.line(o, o, { width = 1001 }) end)
    check.raises("dim", function() gfx.mesh(lob.mesh.box(), o, { hidden = "dimmed" }) end)
    check.raises("argument #2", function() gfx.line(o, vec3(0 / 0, 0, 0)) end)
    check.raises("entry 2", function() gfx.path { o, "x" } end)
    check.raises("at most 10000 cells", function() gfx.grid { size = 1e9 } end)
    check.raises("wanted text", function() screen.text({ 0, 0 }) end)
    check.raises("at most 1000000 bytes", function() screen.text({ 0, 0 }, ("x"):rep(1000001)) end)
    check.raises("16384", function() lob.image(1, 20000, print) end)
    check.raises("result of fn", function() lob.image(1, 1, function() end) end)
    check.raises("missing.png", function() lob.image("missing.png") end)
    check.raises("cannot load the image scene.lua", function() lob.image("scene.lua") end)
    local fine = lob.mesh.plane { segments = 100 }
    check.raises("at most 200000000 edges", function() for _ = 1, 1e5 do gfx.mesh(fine) end end)
  ]], "--ticks", 0)
  check.equal(run.err, "")
  check.equal(run.status, 0)
end)
