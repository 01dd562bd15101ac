-- `lob.color`, and the other ways to write a colour.
local check = require "check"
local color = lob.color
math.randomseed(5)

check.test("every way to write a colour", function()
  for _, spec in ipairs {
    "RebeccaPurple", " rebeccapurple\r\n", "#639", "#639F", "#663399", "#663399ff", "663399", "0x663399", 0x663399,
    "rgb(102, 51, 153)", "RGB(40% 20% 60%)", "rgba( 102 , 51 , 153 , 1 )", "rgb(1.02e2 51 153 / 100%)",
    "hsl(270, 50%, 40%)", "hsl(-90deg 50% 40%)", "hsla(0.75turn 50 40 / 1)", "hsl(300grad, 50%, 40%)",
    "hsl(4.71238898rad, 50%, 40%)", { 0.4, 0.2, 0.6 }, color(0.4, 0.2, 0.6),
  } do
    check.near(color(spec), color(0.4, 0.2, 0.6), 1e-9, tostring(spec))
  end
  check.equal(color("transparent"), color(0, 0, 0, 0))
  check.equal(color("aliceblue"):hex() .. color("yellowgreen"), "#f0f8ff#9acd32")
  check.equal(color("rgb(300, -5, 0, 2)"), color("red"), "CSS clamps")
end)

check.test("hex rounds to the nearest byte and keeps leading zeros", function()
  check.equal(color(5 / 255, 0, 1):hex(), "#0500ff")
  check.equal(color(0.999, 0.001, 0.5, 0.2):hex(), "#ff008033")
  for byte = 0, 255 do
    local spec = ("#%02x%02x00"):format(byte, 255 - byte)
    check.equal(color(spec):hex(), spec)
  end
end)

check.test("hsl has the hue, saturation and lightness that it was given", function()
  for _ = 1, 1000 do
    local hue, saturation, lightness = math.random(), 0.01 + 0.99 * math.random(), 0.01 + 0.98 * math.random()
    local r, g, b = color.hsl(hue + math.random(-2, 2), saturation, lightness):unpack()
    local max, min = math.max(r, g, b), math.min(r, g, b)
    local sixths = max == r and (g - b) / (max - min) or max == g and 2 + (b - r) / (max - min)
      or 4 + (r - g) / (max - min)
    check.near(vec3(sixths / 6 % 1, (max - min) / (1 - math.abs(max + min - 1)), (max + min) / 2),
      vec3(hue, saturation, lightness))
  end
end)

check.test("parts, mix and with", function()
  local c = color(0.1, 0.2, 0.3, 0.4)
  check.equal(vec4(c.r, c.g, c.b, c.a), vec4(0.1, 0.2, 0.3, 0.4))
  check.near(color("black"):mix("#ff000000", 0.25), color(0.25, 0, 0, 0.75))
  check.equal(c:with { a = 1 }, color(0.1, 0.2, 0.3))
  check.raises("cannot be changed", function() c.r = 1 end)
end)

check.test("what is not a colour is refused", function()
  for _, spec in ipairs {
    "", "#12", "#12345", "#gggggg", "123", "rgb(1, 2)", "rgb(1, 2, 3", "rgb(1, 2, 3) x", "rgb(1, 2, 3, 4, 5)",
    "rgb(1,, 2, 3)", "rgb(1, 2, 3,)", "rgb(1 / 2 / 3)", "rgb(nan, 0, 0)", "rgb(0x10, 0, 0)", "hsl(1px, 0%, 0%)",
    "rgb(1.2.3.4)",
  } do
    check.raises("is not a colour", function() return color(spec) end)
  end
  check.raises("did you mean 'orange'?", function() return color("ornage") end)
  check.raises("from 0 to 1, got 255", function() return color(255, 0, 0) end)
  check.raises("from 0 to 16777215", function() return color(-1) end)
  check.raises("wanted a colour, got nothing", function() return color() end)
  check.raises("at most 120 characters", function() return color(("a"):rep(121)) end)
end)
