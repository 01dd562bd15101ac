-- The dot product is the length of one vector times the shadow of the other on it. Drag the two handles.
local gfx = lob.gfx
local blue, gold, grey = "#61a5ef", "#e5c07b", "#8b96ad"
lob.camera:set{ position = vec3(1, 1, 20), target = vec3(1, 1, 0), ortho = 9 }

local function labelled_arrow(vector, name, color)
  gfx.arrow(vec2(), vector, { color = color, width = 2.5 })
  gfx.label(vector + vector:normalized() * 0.4, name, { color = color, size = 18, align = "center", valign = "middle" })
end

local function angle_arc(from, angle)
  local points = {}
  for i = 0, 32 do points[i + 1] = from:normalized():rotate(angle * i / 32) * 0.7 end
  gfx.path(points, grey)
end

function lob.draw()
  local a, b = lob.param("a", vec2(4, 1)), lob.param("b", vec2(1.5, 3))
  local dot, along = a:dot(b), a:normalized()
  local shadow = along * b:dot(along)
  local angle = math.atan(a.x * b.y - a.y * b.x, dot)
  local sign = dot < 0 and "#e5707a" or "#98c379"

  gfx.grid({ normal = vec3(0, 0, 1), size = 40, step = 1 }, "#8492b024")
  gfx.line(along * -20, along * 20, blue .. "40")
  gfx.line(b, shadow, grey)
  angle_arc(a, angle)
  gfx.line(vec2(), shadow, { color = sign .. "90", width = 8 })
  labelled_arrow(a, "a", blue)
  labelled_arrow(b, "b", gold)

  local lines = {
    { ("a · b = %.2f × %.2f + %.2f × %.2f = %.2f"):format(a.x, b.x, a.y, b.y, dot), "#e3e8f2" },
    { ("|a| × shadow = %.2f × %.2f = %.2f"):format(a:length(), b:dot(along), dot), sign },
    { ("|a| |b| cos %.0f° = %.2f"):format(math.deg(math.abs(angle)), dot), grey },
  }
  lob.screen.rect(vec2(20, 20), vec2(370, 92), { color = "#39414f", fill = "#11141b", radius = 6 })
  for i, line in ipairs(lines) do lob.screen.text(vec2(34, 8 + 24 * i), line[1], line[2]) end
end
