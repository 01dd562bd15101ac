-- The 30 easings, each as a graph of the way against the time. The dot beside a graph moves as an eased value would.
local screen = lob.screen

local seconds = lob.param("seconds", 2, 0.2, 6)
local pause = lob.param("pause", 0.6, 0, 2)

local curves = { "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce" }
local endings = { "_in", "_out", "_in_out" }

-- `corner` is the graph's bottom left.
local function graph(ease, corner, size, t, color)
  local points, scale = {}, size * vec2(1, -1)
  local function at(x, y) return corner + vec2(x, y) * scale end
  for i = 0, 66 do points[i + 1] = at(i / 66, ease(i / 66)) end
  screen.rect(at(0, 1), size, "#8492b038")
  screen.path(points, { color = color, width = 1.5 })
  screen.line(at(t, ease(t)), at(1.12, ease(t)), color:with { a = 0.3 })
  screen.circle(at(1.12, ease(t)), 4, { color = color, fill = true })
end

function lob.draw()
  local t = math.min(lob.time() % (seconds + pause) / seconds, 1)
  local top, bottom = 100, 70 -- room for the panels
  local cell = (lob.size() - vec2(0, top + bottom)) / vec2(#curves + 0.4, #endings)
  for column, curve in ipairs(curves) do
    local color = lob.color.hsl(0.6 - 0.075 * (column - 1), 0.6, 0.68)
    for row, ending in ipairs(endings) do
      local corner = vec2(0, top) + cell * vec2(column - 0.7, row - 0.36)
      graph(lob.ease[curve .. ending], corner, cell * vec2(0.7, 0.46), t, color)
      screen.text(corner + vec2(0, cell.y * 0.19), curve .. ending, { color = "#aab3c5", size = 12 })
    end
  end
end
