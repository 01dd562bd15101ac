-- The workload of vectors.lua on table vectors, as lean as they can be written in stock Lua.
--   lua5.4 tests/bench/peers/vectors_peer.lua [FACTOR]
local setmetatable, Vector = setmetatable, {}

function Vector.__add(a, b)
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, Vector)
end

function Vector.__mul(a, s)
  return setmetatable({ x = a.x * s, y = a.y * s, z = a.z * s }, Vector)
end

local function new(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

dofile((arg[0]:gsub("peers/vectors_peer%.lua$", "vectors_workload.lua")))(new, tonumber(arg[1] or 1))
