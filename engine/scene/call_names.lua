-- The engine's functions by the names that a user writes, for the profiler: a list of each function and then its name.
-- Where a function has two names, the better comes first.

---@type lob.Engine
local engine = ...

local CONSTRUCTORS = { "vec2", "vec3", "vec4", "quat", "mat2", "mat3", "mat4" }
local LIBRARIES = { "coroutine", "debug", "io", "math", "os", "string", "table", "utf8" }
local FIELD_METAMETHODS = { __index = " fields", __newindex = " fields" }

---@type (function|string)[]
local names = {}

---@param value any
---@param name string
local function add(value, name)
  local metatable = type(value) == "table" and getmetatable(value)
  if metatable then value = metatable.__call end
  if type(value) == "function" then table.move({ value, name }, 1, 2, #names + 1, names) end
end

---@param namespace table<string, any>
---@param prefix string
local function add_namespace(namespace, prefix)
  for name, value in pairs(namespace) do
    add(value, prefix .. name)
    if type(value) == "table" then add_namespace(value, prefix .. name .. ".") end
  end
end

---@param metatable table<any, any> of one of lob's types
local function add_type(metatable)
  for name, method in pairs(metatable.__members) do add(method, metatable.__name .. ":" .. name) end
  for name, metamethod in pairs(metatable) do
    add(metamethod, metatable.__name .. (FIELD_METAMETHODS[name] or " operators"))
  end
end

for _, name in ipairs(CONSTRUCTORS) do add_namespace({ [name] = engine.lob[name] }, "") end
add_namespace(engine.lob, "lob.")
for name, runner in pairs(engine.require("scene/api/tasks").runners) do add(runner, name) end
for _, value in next, debug.getregistry() do
  if type(value) == "table" and rawget(value, "__members") then add_type(value) end
end
for name, value in pairs(_G) do add(value, name) end
for _, name in ipairs(LIBRARIES) do add_namespace(_G[name], name .. ".") end

-- The functions that these return do their work.
add(pairs{}, "pairs")
add(ipairs{}, "ipairs")
add(string.gmatch("", ""), "string.gmatch")
add(coroutine.wrap(print), "coroutine.wrap")

return names
