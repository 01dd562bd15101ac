local check, picture, process = require "check", require "picture", require "process"

local MOVING = [[
  gfx.background("#14171f")
  function lob.draw()
    screen.rect({ 8 * lob.time(), 0 }, { 5, 5 }, { fill = "#e5707a" })
    for i = 0, 5 do
      screen.line({ 20, 20 }, vec2(20) + vec2.polar(18, i + 3 * lob.time()), lob.color.hsl(i / 6, 0.7, 0.6))
    end
  end
]]

local function delays_of(path)
  local delays, total = {}, 0
  for delay in process.shell("identify -format '%T ' " .. process.quote(path)).out:gmatch("%d+") do
    delays[#delays + 1], total = tonumber(delay), total + delay
  end
  return delays, total
end

check.test("it loops, and plays at true speed at any rate", function()
  for rate, frames in pairs { [10] = 10, [50] = 50, [60] = 30, [144] = 48 } do
    local path = picture.write(MOVING, "out.gif", "--seconds", 1, "--rate", rate, "--size", "40x40")
    check.contains(process.read(path), "NETSCAPE2.0\3\1\0\0")
    local delays, total = delays_of(path)
    check.equal(#delays, frames, rate)
    check.equal(total, 100, rate)
    check.equal(math.min(table.unpack(delays)) >= 2, true, rate)
  end
end)

check.test("flat colours are exact, edges are close, and nothing leaves a trail", function()
  local path = picture.write(MOVING, "out.gif", "--out", "last.png", "--ticks", 25, "--rate", 25, "--size", "60x40")
  local frames = picture.frames(path, 60, 40)
  local last, wanted = frames[#frames], picture.frames(path:gsub("out.gif$", "last.png"), 60, 40)[1]
  check.equal(last.at(10, 1), 0xe5707a)
  for y = 0, 39 do
    for x = 0, 59 do
      local got, true_color = last.at(x, y), wanted.at(x, y)
      if true_color == 0x14171f then check.equal(got, true_color) end
      for shift = 0, 16, 8 do check.near(got >> shift & 255, true_color >> shift & 255, 24) end
    end
  end
end)

check.test("a picture of very many colours stays close", function()
  local path = picture.write([[
    local image = lob.image(100, 100, function(x, y) return { x / 100, y / 100, (x + y) % 7 / 7 } end)
    function lob.draw()
      screen.triangle(image, { { 0, 0 }, { 200, 0 }, { 0, 200 } }, { { 0, 1 }, { 2, 1 }, { 0, -1 } })
    end
  ]], "out.gif", "--ticks", 1, "--size", "100x100")
  local frame = picture.frames(path, 100, 100)[1]
  for i = 0, 98, 7 do
    check.near(frame.at(i, 98 - i) >> 16, (i + 1) * 2.55, 40)
    check.near(frame.at(i, 98 - i) >> 8 & 255, (99 - i) * 2.55, 40)
  end
end)

check.test("a still scene is one long frame", function()
  local path = picture.write("function lob.draw() gfx.axes(vec3(0, 0, -2)) end", "out.gif", "--seconds", 2, "--size",
    "40x40")
  check.equal(table.concat(delays_of(path), " "), "200")
end)

check.test("a run that fails leaves the old file whole, and nothing beside it", function()
  local folder = process.folder()
  local path = process.write(folder .. "/old.gif", "old")
  local run = process.scene("function lob.draw() assert(lob.tick() < 9) end", "--out", path, "--size", "40x40")
  check.equal(run.status, 1)
  check.equal(process.read(path), "old")
  check.equal(process.shell("ls -A " .. process.quote(folder)).out, "old.gif\n")
end)
