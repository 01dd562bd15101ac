-- Ripples from two sources cross on a sheet, and a line along it shows their sum.
local gfx = lob.gfx
local wavelength, apart = lob.param("wavelength", 1, 0.6, 3), lob.param("apart", 3, 0, 6)
local SIDE, CELLS, HEIGHT = 10, 100, 0.25
local sheet = lob.mesh.plane{ size = SIDE, segments = CELLS }

local function ripple(distance, time)
  return HEIGHT * math.cos(2 * math.pi * (distance / wavelength - 0.6 * time)) / math.sqrt(1 + distance)
end

local function height(x, z, time)
  local left, right = x + apart / 2, x - apart / 2
  return ripple(math.sqrt(left * left + z * z), time) + ripple(math.sqrt(right * right + z * z), time)
end

lob.camera:set{ position = vec3(2.6, 8.4, 10.6), target = vec3(0.1, -1.2, 0) }

function lob.draw()
  local time = lob.time()
  gfx.mesh(sheet:map(function(p) return vec3(p.x, height(p.x, p.z, time), p.z) end), nil,
    { color = "#6cb6e0b0", hidden = "hide" })

  local profile = {}
  for i = 0, 2 * CELLS do
    local x = SIDE * (i / (2 * CELLS) - 0.5)
    profile[i + 1] = vec3(x, height(x, 0, time), 0)
  end
  gfx.path(profile, { colors = { "#8fd0b8", "#f2c179", "#e8927c" }, width = 2.5, hidden = "show" })
end
