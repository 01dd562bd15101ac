-- The variables that an expression can name, and the expressions that lead from them to other values.

---@type lob.Engine
local engine = ...

local variables = {}

---@class lob.Variable
---@field name string
---@field path string an expression for it
---@field value any
---@field file? string none for a global

---A search looks at no more values than this.
local MAX_VALUES_SEARCHED = 50000

local KEYWORDS = {}
for word in string.gmatch([[and break do else elseif end false for function goto if in local nil not or repeat return
  then true until while]], "%a+") do KEYWORDS[word] = true end

---@param key any
---@return boolean
function variables.is_name(key)
  return type(key) == "string" and not KEYWORDS[key] and string.find(key, "^[%a_][%w_]*$") ~= nil
end

---@param key any
---@return string? what follows a table in an expression for that entry; nil if no source can spell the key
function variables.index(key)
  if variables.is_name(key) then return "." .. key end
  local is_spelt = type(key) == "string" or type(key) == "number" or type(key) == "boolean"
  if not is_spelt or type(key) == "string" and #key > 200 then return nil end
  return "[" .. (type(key) == "string" and engine.quoted(key) or string.format("%q", key)) .. "]"
end

---@param file lob.FileLocals
---@param name string
---@return any
function variables.value_in(file, name)
  return file.places[name] and (select(file.places[name], file.read()))
end

---@param name string
---@return lob.FileLocals[] the files whose local an expression means by it: the scene's own; or else none, if it is a
---global; or else each module that has one, unless they all hold the same object
function variables.owners(name)
  local owners, realm = {}, engine.current_realm
  for _, file in ipairs(realm.locals) do
    if file.places[name] then
      if file.is_scene then return { file } end
      local value = variables.value_in(file, name)
      local is_shared = owners[1] and engine.serial(value) > 0 and rawequal(value, variables.value_in(owners[1], name))
      owners[#owners + 1] = not is_shared and file or nil
    end
  end
  return rawget(realm.globals, name) == nil and owners or {}
end

---@param file lob.FileLocals
---@param name string
---@return string
local function path_of_local(file, name)
  local owner, other = table.unpack(variables.owners(name))
  return owner == file and not other and name or "locals" .. variables.index(file.file) .. "." .. name
end

---@return lob.Variable[] each file's top-level locals, and then the globals that the scene has set
function variables.all()
  local list, names, realm = {}, {}, engine.current_realm
  for _, file in ipairs(realm.locals) do
    local values = { file.read() }
    for place, name in ipairs(file.names) do
      if file.places[name] == place then
        list[#list + 1] = { name = name, path = path_of_local(file, name), value = values[place], file = file.file }
      end
    end
  end
  for name, value in next, realm.globals do
    local is_given = name == "lob" or rawequal(value, _G[name]) or rawequal(value, rawget(realm.lob, name))
      or type(_G[name]) == "table" and rawequal(value, realm.modules[name])
    names[#names + 1] = variables.is_name(name) and not is_given and name or nil
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local path = variables.owners(name)[1] and "_G." .. name or name
    list[#list + 1] = { name = name, path = path, value = rawget(realm.globals, name) }
  end
  return list
end

---Visits the variables, and then what their tables hold, the nearest first.
---@param visit fun(value: any, path: string): any ends the search with any result but nil
---@return any
function variables.search(visit)
  local queue, seen, left = variables.all(), { [engine.current_realm.globals] = true }, MAX_VALUES_SEARCHED
  for _, entry in ipairs(queue) do
    local result = visit(entry.value, entry.path)
    if result ~= nil then return result end
    if type(entry.value) == "table" and not seen[entry.value] then
      seen[entry.value] = true
      for key, value in next, entry.value do
        left = left - 1
        if left < 0 then break end
        local index = (type(value) == "table" or type(value) == "userdata") and variables.index(key)
        queue[#queue + 1] = index and { path = entry.path .. index, value = value } or nil
      end
    end
  end
end

---@param object any
---@return string? the shortest expression for it that there is
function variables.path_of(object)
  return variables.search(function(value, path) return rawequal(value, object) and path or nil end)
end

return variables
