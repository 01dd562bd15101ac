-- Returns, as one line of Lua, what include/lua says of every function, class and alias.
local api = { functions = {}, classes = {}, aliases = {} }

local function members(list)
  local result = {}
  for i, member in ipairs(list) do
    result[i] = { name = member.name, type = member.type, optional = member.optional }
  end
  return result
end

for _, entries in pairs(dofile("tools/definitions.lua").read()) do
  for _, entry in ipairs(entries) do
    if entry.kind == "alias" then api.aliases[entry.name] = entry.type end
    -- A second file may name a class again, with no fields, to give it more methods.
    if entry.kind == "class" and (entry.fields[1] or not api.classes[entry.name]) then
      api.classes[entry.name] = { parent = entry.parent, fields = members(entry.fields) }
    end
    if entry.kind == "function" then
      api.functions[entry.path] = { class = entry.path:find(":") and entry.class.name, params = members(entry.params) }
    end
  end
end

local function serialize(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = ("[%q]=%s"):format(key, serialize(item)) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

return serialize(api)
