-- The workload of particles.c in LuaJIT: FFI arrays, Euler steps and a clamped bounce.
--   luajit tests/bench/peers/particles_peer.lua [SIZE_FACTOR]
local ffi = require "ffi"
local STEPS, DT, GRAVITY, DRAG, BOUNCE = 360, 1 / 60, 9.81, 0.1, 0.8
local count = math.ceil(1e6 * tonumber(arg[1] or 1))

local function array(min, max)
  local values = ffi.new("double[?]", count)
  for i = 0, count - 1 do values[i] = min + (max - min) * math.random() end
  return values
end

local function step(x, y, z, vx, vy, vz)
  local kept, dt, pull, bounce = 1 - DRAG * DT, DT, GRAVITY * DT, BOUNCE
  for i = 0, count - 1 do
    local u, v, w = vx[i] * kept, vy[i] * kept - pull, vz[i] * kept
    local height = y[i] + v * dt
    if height < 0 then height, v = 0, -bounce * v end
    x[i], y[i], z[i], vx[i], vy[i], vz[i] = x[i] + u * dt, height, z[i] + w * dt, u, v, w
  end
end

local x, y, z, vx, vy, vz = array(-10, 10), array(1, 10), array(-10, 10), array(-1, 1), array(0, 0), array(-1, 1)
local start = os.clock()
for _ = 1, STEPS do step(x, y, z, vx, vy, vz) end
print(("step %.6g"):format((os.clock() - start) * 1000 / STEPS))

local sum = 0
for i = 0, count - 1 do sum = sum + y[i] end
print(("height %.6g"):format(sum / count))
