-- One modelling operation. Prints the median of its times, in milliseconds.
--   lob tests/bench/modelling.lua --headless --ticks 1 --set work=boolean
local mesh, size = lob.mesh, lob.param("size", 1, 0.1, 10)
local ROUNDS = size > 1 and 3 or 11

local function list_of(count, make)
  local list = {}
  for i = 1, count do list[i] = make(i) end
  return list
end

local function hull_of(make_point)
  local points = list_of(100000 * size, make_point)
  return function() mesh.hull(points) end
end

local function gyroid(x, y, z)
  return math.sin(x) * math.cos(y) + math.sin(y) * math.cos(z) + math.sin(z) * math.cos(x)
end

local CELLS = math.floor(100 * size ^ (1 / 3) + 0.5)

local function wave(p) return vec3(p.x, math.sin(p.x + 1) * math.cos(p.z), p.z) end

local function sheet() return mesh.plane{ size = 10, segments = math.floor(200 * size ^ 0.5) } end

-- Each prepares its input, and returns the work to time.
local works = {
  boolean = function()
    local slices = math.floor(141 * size ^ 0.5)
    local a = mesh.sphere{ radius = 1, slices = slices, stacks = slices // 2 + 2 }
    local b = a:transform(vec3(0.6, 0.3, 0.2))
    return function() return a:union(b), a:subtract(b), a:intersect(b) end
  end,
  hull_in_cube = function() return hull_of(function() return vec3(math.random(), math.random(), math.random()) end) end,
  hull_on_sphere = function() return hull_of(function() return lob.random_direction() end) end,
  isosurface = function()
    return function() mesh.isosurface{ fn = gyroid, min = -math.pi, max = math.pi, cells = CELLS } end
  end,
  callbacks = function()
    local steps = list_of(CELLS + 1, function(i) return math.pi * (2 * (i - 1) / CELLS - 1) end)
    return function()
      for _, z in ipairs(steps) do
        for _, y in ipairs(steps) do
          for x = 1, #steps do gyroid(steps[x], y, z) end
        end
      end
    end
  end,
  map = function()
    local flat = sheet()
    return function() flat:map(wave) end
  end,
  map_callbacks = function()
    local flat = sheet()
    local points = list_of(flat:counts(), function(i) return flat:vertex(i) end)
    return function()
      for i = 1, #points do wave(points[i], i) end
    end
  end,
  outline = function()
    local count = 10000 * size
    local points = list_of(count, function(i) return vec2.polar(0.1 + math.random(), 2 * math.pi * i / count) end)
    return function() mesh.extrude{ points = points } end
  end,
  slice = function()
    local ring = mesh.torus{ slices = math.floor(500 * size), stacks = 100 }
    return function() ring:slice(lob.shape.plane{ normal = vec3(0.1, 1, 0) }) end
  end,
  smooth = function()
    local ring = mesh.torus{ slices = math.floor(250 * size), stacks = 100 }
    return function() ring:smooth() end
  end,
}

local name = lob.param("work", "boolean", { "boolean", "hull_in_cube", "hull_on_sphere", "isosurface", "callbacks",
  "map", "map_callbacks", "outline", "slice", "smooth" })

function lob.update()
  local work = works[name]()
  local times = list_of(ROUNDS, function()
    collectgarbage()
    local start = os.clock()
    work()
    return os.clock() - start
  end)
  table.sort(times)
  print(("time %g"):format(times[(ROUNDS + 1) // 2] * 1e3))
end
