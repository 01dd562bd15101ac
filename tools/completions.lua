#!/usr/bin/env lua5.4
-- Prints what a page's editor completes, as JSON: the members of each table and class of include/lua and of Lua's own
-- library. web/page/built.d.ts describes it. Run from the repository's root.
local files = dofile("tools/definitions.lua").read()

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

local entries, classes, aliases = {}, {}, {}
for _, file in ipairs(sorted_keys(files)) do
  for _, entry in ipairs(files[file]) do
    entries[#entries + 1] = entry
    if entry.kind == "class" then classes[entry.name] = entry end
    if entry.kind == "alias" then aliases[entry.name] = entry.type end
  end
end

local types = {}

local function add(type, member)
  types[type] = types[type] or { members = {} }
  table.insert(types[type].members, member)
end

local function short(type)
  return (type:gsub("lob%.(%u)", "%1"))
end

-- The first class in a union that `accepts`. A list of a class does not count.
local function class_in(type, accepts)
  for name in (type or ""):gsub("%?", ""):gmatch("[^|]+") do
    local class = classes[name] and (not accepts or accepts(name)) and name or class_in(aliases[name], accepts)
    if class then return class end
  end
end

local function is_options(name)
  return name:find("Options$") or name:find("Style$")
end

local function add_function(owner, member, entry)
  local params, results, notes = {}, {}, { entry.text }
  local function resolved(type) return type == entry.self_type and entry.class.name or type end
  for i, param in ipairs(entry.params) do
    params[i] = ("%s%s: %s"):format(param.name, param.optional and "?" or "", resolved(param.type))
    if param.text ~= "" then notes[#notes + 1] = ("`%s`: %s"):format(param.name, param.text) end
    member.takes = member.takes or class_in(param.type, is_options)
  end
  for i, result in ipairs(entry.returns) do results[i] = resolved(result.type) end
  local arrow = #results > 0 and " → " or ""
  local signature = ("(%s)%s%s"):format(table.concat(params, ", "), arrow, table.concat(results, ", "))
  member.signatures = { short(signature), table.unpack(member.signatures or {}) }
  member.text, member.returns = table.concat(notes, "\n"), class_in(results[1])
  member.class = entry.class and short(entry.class.name)
  add(owner, member)
end

-- A table that is also a class, such as `vec3`, goes by its path.
local function add_entry(entry)
  local type = entry.path or entry.name
  for _, field in ipairs(entry.fields) do
    if field.name:find("^[%w_]+$") then
      add(type, { name = field.name, detail = short(field.type), text = field.text, is = class_in(field.type) })
    end
  end
  if entry.parent and entry.parent ~= "" then
    types[type] = types[type] or { members = {} }
    types[type].parent = entry.parent
  end
  if not entry.path then return end
  local owner, name = entry.path:match("^(.-)[.:]?([%w_]+)$")
  owner = entry.class and entry.class.name or owner == "" and "_G" or owner
  local member = { name = name, text = entry.text }
  local callback = (entry.type or ""):match("^fun(%b())")
  for _, overload in ipairs(callback and { "fun" .. callback } or entry.overloads) do
    local params, results = overload:match("^fun(%b()):? ?(.*)")
    member.signatures = member.signatures or {}
    table.insert(member.signatures, short(params .. (results == "" and "" or " → " .. results)))
    member.returns = member.returns or class_in(results)
  end
  if entry.kind == "function" then return add_function(owner, member, entry) end
  member.is = class_in(entry.type) or entry.path
  add(owner, member)
end

-- This interpreter's `arg`, and what it keeps from older versions of Lua.
local LEFT_OUT = " arg atan2 cosh frexp ldexp log10 pow sinh tanh "

local function add_library(owner, library)
  for _, name in ipairs(sorted_keys(library)) do
    if not LEFT_OUT:find(" " .. name .. " ", 1, true) then
      local is_library = library == _G and name ~= "_G" and type(library[name]) == "table"
      add(owner, { name = name, is = is_library and name or nil })
      if is_library then add_library(name, library[name]) end
      if library == string then add("a string", { name = name, class = "string" }) end
    end
  end
end

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
  end
  local parts, is_list = {}, next(value) == nil or value[1] ~= nil
  for _, key in ipairs(sorted_keys(value)) do
    if value[key] ~= "" then parts[#parts + 1] = (is_list and "" or json(key) .. ":") .. json(value[key]) end
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

for _, entry in ipairs(entries) do add_entry(entry) end
add_library("_G", _G)
print(json(types))
