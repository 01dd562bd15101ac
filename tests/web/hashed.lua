-- Runs example.lua, and plots at each tick a hash of every bit of its bodies and particles. The example calls
-- `particles_of(world)` where it would call `world:particles`.
local worlds, sets = {}, {}

local function noted(list, item)
  list[#list + 1] = item
  return item
end

local make_world = lob.world
function lob.world(...) return noted(worlds, make_world(...)) end

function _G.particles_of(world)
  return function(options) return noted(sets, world:particles(options)) end
end

dofile("example.lua")

local hash = 0

local function add(...)
  for _, number in ipairs { ... } do
    hash = (hash ~ string.unpack("<i8", string.pack("<d", number))) * 0x100000001b3
    hash = hash ~ hash >> 32
  end
end

local function add_vectors(...)
  for _, v in ipairs { ... } do add(v.x, v.y, v.z) end
end

local update = lob.update or function() end
function lob.update(dt)
  update(dt)
  for _, world in ipairs(worlds) do
    for _, body in ipairs(world:bodies()) do
      add_vectors(body.position, body.velocity, body.spin, body.rotation)
      add(body.rotation.w)
    end
  end
  for _, set in ipairs(sets) do
    for i = 1, #set, #set // 200 + 1 do
      local position, velocity = set:get(i)
      add_vectors(position, velocity)
    end
  end
  lob.plot("world hash", hash >> 16)
end
