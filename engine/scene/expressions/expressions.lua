-- Compiles an expression, so that it sees the scene's globals and its files' top-level locals.

---@type lob.Engine
local engine = ...

local variables = engine.require("scene/expressions/variables")

local expressions = {}

---The functions that change nothing, so that calling them needs no undoing.
---@type table<function, true>
local pure = setmetatable({}, { __mode = "k" })

---@param functions table
local function add_pure(functions)
  for _, value in next, functions do pure[value] = type(value) == "function" or nil end
end

local function find_pure_functions()
  local lob = engine.lob
  for _, functions in ipairs{ math, lob.key, lob.mouse, lob.pad } do add_pure(functions) end
  pure[math.random], pure[math.randomseed] = nil, nil
  add_pure{ type, tonumber, tostring, select, rawget, rawlen, rawequal, ipairs, string.format, string.len, string.sub }
  add_pure{ lob.tick, lob.time, lob.size, lob.clamp, engine.objects, variables.value_in }
  for _, name in ipairs{ "vec2", "vec3", "vec4", "quat", "color" } do add_pure(getmetatable(lob[name])) end
  local has_pure_methods = { vec2 = true, vec3 = true, vec4 = true, quat = true, matrix = true, color = true }
  for _, metatable in next, debug.getregistry() do
    if type(metatable) == "table" and rawget(metatable, "__members") then
      add_pure(metatable)
      pure[metatable.__newindex], pure[metatable.__gc or 0], pure[metatable.__close or 0] = nil, nil, nil
      if has_pure_methods[metatable.__name] then add_pure(metatable.__members) end
    end
  end
end
find_pure_functions()

---@param realm lob.Realm
---@return table<string, table> `locals["enemy.lua"].speed` is that file's top-level local
local function locals_by_file(realm)
  local files = {}
  for _, file in ipairs(realm.locals) do
    local metatable = { __index = function(_, name) return variables.value_in(file, name) end }
    add_pure{ metatable.__index, file.read }
    files[file.file] = setmetatable({}, metatable)
  end
  return files
end

---The names that an expression has besides the scene's, which come first.
---@type table<string, fun(realm: lob.Realm): any>
local EXTRAS = { locals = locals_by_file, objects = function() return engine.objects end }

---@param text string
---@param names string[] it has these as upvalues, if it uses them
---@return function
local function load_expression(text, names)
  local head = names[1] and "local " .. table.concat(names, ", ") or ""
  local source = head .. " return function() return (" .. text .. "\n) end"
  local chunk, problem = load(source, "=EXPR", "t", engine.current_realm.globals)
  return (chunk or error(problem, 0))()
end

---@param closure function
---@return table<string, integer>
local function upvalue_indices(closure)
  local indices = {}
  for index = 1, debug.getinfo(closure, "u").nups do indices[debug.getupvalue(closure, index)] = index end
  return indices
end

---@param text string
---@return string[] the variables that it uses, as against its fields, and the words in its strings
local function free_names(text)
  local words, is_listed = {}, { _ENV = true }
  for word in string.gmatch(text, "[%a_][%w_]*") do
    words[#words + 1], is_listed[word] = not is_listed[word] and variables.is_name(word) and word or nil, true
  end
  local names, is_free = {}, upvalue_indices(load_expression(text, words))
  for _, word in ipairs(words) do names[#names + 1] = is_free[word] and word or nil end
  return names
end

---@param text string
---@return function
local function compile(text)
  local realm, names, files = engine.current_realm, {}, {}
  for _, name in ipairs(free_names(text)) do
    local file, other = table.unpack(variables.owners(name))
    if other then
      error(string.format("'%s' is a local of both %s and %s; write locals%s.%s", name, file.file, other.file,
        variables.index(file.file), name), 0)
    end
    if file or EXTRAS[name] and rawget(realm.globals, name) == nil then names[#names + 1], files[name] = name, file end
  end
  local expression = load_expression(text, names)
  local indices = upvalue_indices(expression)
  for _, name in ipairs(names) do
    local file = files[name]
    local shared = file and upvalue_indices(file.read)[name] -- a constant is no upvalue
    if shared then
      debug.upvaluejoin(expression, indices[name], file.read, shared)
    elseif file then
      debug.setupvalue(expression, indices[name], variables.value_in(file, name))
    else
      debug.setupvalue(expression, indices[name], EXTRAS[name](realm))
    end
  end
  pure[expression] = true
  return expression
end

---By text, for the list of files in `cached_for`.
---@type table<string, function>
local cache
---@type lob.FileLocals[]
local cached_for

---@param text string
---@return function expression
---@return table<function, true> pure
function expressions.compiled(text)
  if cached_for ~= engine.current_realm.locals then cache, cached_for = {}, engine.current_realm.locals end
  cache[text] = cache[text] or compile(text)
  return cache[text], pure
end

---@param word string
---@return boolean
local function is_in_a_file(word)
  for _, file in ipairs(engine.current_realm.locals) do
    if string.find(file.text, "%f[%w_]" .. word .. "%f[^%w_]") then return true end
  end
  return false
end

---@param text string
---@return string? message if it uses a name that is no variable at this moment
---@return boolean? is_misspelt no file has that word either
function expressions.unknown_name(text)
  local is_listed, used = pcall(free_names, text)
  local known = { locals = true, objects = true }
  for _, variable in ipairs(variables.all()) do known[variable.name] = true end
  for _, name in ipairs(is_listed and used or {}) do
    if not known[name] and rawget(engine.current_realm.globals, name) == nil then
      known.locals, known.objects = nil, nil
      local _, message = pcall(engine.unknown, "name", name, "the globals and top-level locals", known)
      return message, not is_in_a_file(name)
    end
  end
end

return expressions
