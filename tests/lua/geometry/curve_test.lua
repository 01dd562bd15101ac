-- `lob.curve`: Bezier curves and Catmull-Rom splines.
local check, sample = require "check", require "sample"
local bezier, catmull_rom = lob.curve.bezier, lob.curve.catmull_rom
math.randomseed(7)

local function random_points(count)
  local points = {}
  for i = 1, count do points[i] = sample.vec3(5) end
  return points
end

check.test("a parabola's points, tangents and length", function()
  local curve = bezier { { 0, 0 }, { 0.5, 0 }, { 1, 1 } } -- y = x^2
  local function length_to(x)
    return (2 * x * math.sqrt(1 + 4 * x * x) + math.log(2 * x + math.sqrt(1 + 4 * x * x))) / 4
  end
  check.near(curve:length(), length_to(1), 1e-13)
  for i, point in ipairs(curve:points(11)) do
    local x = (i - 1) / 10
    check.near(point, vec3(x, x * x, 0), 1e-15)
    check.near(curve:tangent(x), vec3(1, 2 * x, 0):normalized(), 1e-15)
    check.near(curve:along(length_to(x)), point, 1e-11)
    check.near(curve:parameter(length_to(x)), x, 1e-11)
  end
end)

check.test("a spline passes smoothly through its points", function()
  for _, closed in ipairs { false, true } do
    local points = random_points(7)
    local curve, spans = catmull_rom(points, closed), closed and 7 or 6
    for i = 1, 7 do check.near(curve:at((i - 1) / spans), points[i], 1e-13) end
    check.near(curve:tangent(2 / spans - 1e-12), (points[4] - points[2]):normalized())
    check.near(curve:tangent(2 / spans + 1e-12), (points[4] - points[2]):normalized())
    check.near(curve:at(2.5 / spans), (9 * (points[3] + points[4]) - points[2] - points[5]) / 16)
  end
end)

check.test("along travels at a steady speed", function()
  for _, curve in ipairs { bezier(random_points(9)), catmull_rom(random_points(6), true) } do
    local points, travelled = curve:points(8001), 0
    for i = 2, #points do
      travelled = travelled + points[i]:distance(points[i - 1])
      if i % 200 == 0 then check.near(curve:along(travelled), points[i], 1e-4) end
    end
    check.near(curve:length(), travelled, 1e-4)
  end
end)

check.test("beyond its ends, an open curve stays and a closed one goes round", function()
  local points = random_points(4)
  local open, closed = catmull_rom(points), catmull_rom(points, true)
  check.equal(open:at(-1), points[1])
  check.equal(open:along(1e9), points[4])
  check.near(closed:at(-0.75), points[2])
  check.near(closed:along(3 * closed:length() + 1), closed:along(1))
end)

check.test("cusps, pauses and curves with no length", function()
  local there_and_back = bezier { { 0, 0 }, { 3, 0 }, { 1, 0 } } -- turns at x = 1.8
  check.near(there_and_back:length(), 2.6, 1e-11)
  check.near(there_and_back:along(2), vec3(1.6, 0, 0), 1e-10)
  local pausing = bezier { { 0, 0 }, { 0, 0 }, { 3, 4 }, { 3, 4 } }
  check.near(pausing:tangent(0), vec3(0.6, 0.8, 0))
  check.near(pausing:tangent(1), vec3(0.6, 0.8, 0))
  local point = catmull_rom({ vec3(1), vec3(1) }, true)
  check.equal(point:length(), 0)
  check.equal(point:along(5), vec3(1))
  check.equal(point:tangent(0.5), vec3())
end)

check.test("curves are values", function()
  local points = random_points(3)
  local curve = bezier(points)
  check.equal(curve, bezier(points))
  points[2] = vec3()
  check.equal(curve == bezier(points), false)
  check.raises("a curve cannot be changed", function() curve.closed = true end)
end)

check.test("bad points are refused", function()
  check.raises("at least 2, got 1", function() return bezier { vec3() } end)
  check.raises("at most 64, got 65", function() return bezier(random_points(65)) end)
  check.raises("entry 2", function() return catmull_rom { vec3(), vec3(0 / 0) } end)
  check.raises("would not be finite", function() return bezier { vec3(-1e308), vec3(1e308) } end)
  check.raises("from 2 to 10000000, got 1", function() return bezier(random_points(2)):points(1) end)
end)
