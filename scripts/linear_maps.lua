-- A matrix is where it sends the two basis vectors; the rest of the plane follows.
-- Set a = 2, b = 1, c = 1, d = 0.5 to see a singular one flatten the plane onto a line.
local screen = lob.screen

local m = mat2(lob.param("a", 1.5, -3, 3, 0.05), lob.param("b", 0.75, -3, 3, 0.05),
               lob.param("c", 0.25, -3, 3, 0.05), lob.param("d", 1, -3, 3, 0.05))
local red, green, gold, violet = "#e5707a", "#98c379", "#e5c07b", "#c099f0"
local reach = 24

-- The screen's y runs down.
local function pixel(point)
  return lob.size() / 2 + point * vec2(1, -1) * (lob.size().y / 6)
end

local function grid(map, color)
  for i = -reach, reach do
    local style = { color = color, width = i == 0 and 2 or 1 }
    screen.line(pixel(map * vec2(i, -reach)), pixel(map * vec2(i, reach)), style)
    screen.line(pixel(map * vec2(-reach, i)), pixel(map * vec2(reach, i)), style)
  end
end

local function arrow(vector, color)
  local tail, tip = pixel(vec2()), pixel(vector)
  local back = (tail - tip):limit(16)
  screen.line(tail, tip + back / 2, { color = color, width = 3 })
  screen.polygon({ tip, tip + back:rotate(0.35), tip + back:rotate(-0.35) }, { color = color, fill = true })
end

local function legend(lines)
  local corner = vec2(20, 20)
  screen.rect(corner, vec2(330, 20 + 24 * #lines), { color = "#39414f", fill = "#11141b", radius = 6 })
  for i, line in ipairs(lines) do screen.text(corner + vec2(14, 24 * i - 12), line[1], line[2]) end
end

function lob.draw()
  grid(mat2(), "#8492b024")
  grid(m, "#61a5ef70")

  -- The unit square's area is scaled by the determinant.
  screen.polygon({ pixel(vec2()), pixel(m * vec2(1, 0)), pixel(m * vec2(1, 1)), pixel(m * vec2(0, 1)) },
    { color = gold, fill = gold .. "40" })
  local lines = {
    { ("x goes to (%.2f, %.2f)"):format(m:column(1):unpack()), red },
    { ("y goes to (%.2f, %.2f)"):format(m:column(2):unpack()), green },
    { m:inverse() and ("determinant %.3g"):format(m:det()) or ("singular, of rank %d"):format(m:rank()), gold },
  }

  -- An eigenvector stays on its own line.
  local values, vectors = m:eigen()
  for i, vector in ipairs(vectors) do
    screen.line(pixel(vector * -reach), pixel(vector * reach), violet .. "90")
    arrow(m * vector, violet)
    lines[#lines + 1] = { ("eigenvalue %.3g along (%.2f, %.2f)"):format(values[i], vector:unpack()), violet }
  end
  if #values == 0 then lines[#lines + 1] = { "no real eigenvectors", violet } end

  arrow(m:column(1), red)
  arrow(m:column(2), green)
  legend(lines)
end
