-- The peer of frame.lua: the parabola box in LÖVE, with Euler steps and love.graphics.line.
--   love tests/bench/peers/love_boxes COUNT
-- Prints the median frame in milliseconds, and the GL driver.
-- luacheck: globals love
local FRAMES, DT, HALF = 7, 1 / 60, 0.02
local boxes, times, started = {}, {}, nil

function love.load(arguments)
  local side = math.ceil(math.sqrt(tonumber(arguments[1])))
  for i = 0, tonumber(arguments[1]) - 1 do
    local x, z = ((i % side + 0.25) / side - 0.5) * 0.7, ((math.floor(i / side) + 0.25) / side - 0.5) * 0.7
    local outward = (0.5 + 0.5 * math.random()) / math.sqrt(x * x + z * z)
    boxes[i + 1] = { x = x, y = 0.1, z = z, vx = x * outward, vy = 1 + 3 * math.random(), vz = z * outward }
  end
end

function love.update()
  times[#times + 1], started = started and love.timer.getTime() - started, love.timer.getTime()
  for _, box in ipairs(boxes) do
    local slowing = math.max(0, 1 - 0.8 * DT / (math.sqrt(box.vx ^ 2 + box.vz ^ 2) + 1e-12))
    box.vx, box.vy, box.vz = box.vx * slowing, box.vy - 10 * DT, box.vz * slowing
    box.x, box.y, box.z = box.x + box.vx * DT, box.y + box.vy * DT, box.z + box.vz * DT
    if box.y < 0.1 then box.y, box.vy = 0.1, -0.2 * box.vy end
  end
  if #times < FRAMES then return end
  table.sort(times)
  local driver = select(4, love.graphics.getRendererInfo())
  print(("frame %g\ndriver %s"):format(times[(FRAMES + 1) / 2] * 1000, driver))
  love.event.quit()
end

local function corner(box, dx, dy, dz)
  local y, z = box.y + dy * HALF - 1.15, box.z + dz * HALF - 2.47
  local scale = 869 / -(0.342 * y + 0.94 * z)
  return 640 + (box.x + dx * HALF) * scale, 360 - (0.94 * y - 0.342 * z) * scale
end

function love.draw()
  local line = love.graphics.line
  for _, box in ipairs(boxes) do
    local ax, ay = corner(box, -1, -1, -1)
    local bx, by = corner(box, 1, -1, -1)
    local cx, cy = corner(box, 1, -1, 1)
    local dx, dy = corner(box, -1, -1, 1)
    local ex, ey = corner(box, -1, 1, -1)
    local fx, fy = corner(box, 1, 1, -1)
    local gx, gy = corner(box, 1, 1, 1)
    local hx, hy = corner(box, -1, 1, 1)
    line(ax, ay, bx, by, cx, cy, dx, dy, ax, ay, ex, ey, fx, fy, gx, gy, hx, hy, ex, ey)
    line(bx, by, fx, fy)
    line(cx, cy, gx, gy)
    line(dx, dy, hx, hy)
  end
end
