local check, picture, process = require "check", require "picture", require "process"

-- One unit to the metre, with a turning ball of each radius in a row.
local RADII = { 2, 5, 12, 20 }
local SCENE = [[
  lob.camera:set{ ortho = 200 }
  local world = lob.world()
  for i, radius in ipairs{ 2, 5, 12, 20 } do
    world:body{ position = vec3(50 * i - 125, 0.5, -50), radius = radius, turns = true,
      rotation = quat.axis_angle(vec3(0, 1, 0), math.pi / 2) }
  end
  gfx.world(world, %s)
]]

check.test("a smaller ball has fewer lines, keeps its outline and meridian, and is alike in an SVG", function()
  local scene = SCENE:format('"#0000ff"')
  local shown, svg = picture.of(scene), process.read(picture.write(scene, "out.svg", "--ticks", 0))
  local counts, farthest = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }
  for x, y in svg:gmatch('<line x1="(.-)" y1="(.-)"') do
    local i = math.floor(x / 50) + 1
    counts[i] = counts[i] + 1
    farthest[i] = math.max(farthest[i], math.sqrt((x - (50 * i - 25)) ^ 2 + (y - 99.5) ^ 2))
    check.equal(shown.at(math.floor(x + 0), math.floor(y + 0)) & 255 > 150, true, x .. ", " .. y)
  end
  for i, radius in ipairs(RADII) do
    check.near(farthest[i], radius, 0.02)
    check.equal(i == 1 or counts[i] > 1.2 * counts[i - 1], true)
    -- A quarter turn has brought the whitish meridian to the right.
    check.equal(shown.at(50 * i - 25 + radius, 99) >> 16 > 80, true)
    check.equal(shown.at(50 * i - 26 - radius, 99) >> 16, 0)
  end
end)

check.test("a filled ball of any size covers its disc", function()
  local shown = picture.of(SCENE:format('{ fill = "white", width = 0 }'))
  for i, radius in ipairs(RADII) do
    local area = 0
    for y = 70, 129 do
      for x = 50 * i - 50, 50 * i - 1 do area = area + (shown.at(x, y) & 1) end
    end
    check.near(math.sqrt(area / math.pi), radius, 0.35)
  end
end)
