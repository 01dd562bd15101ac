-- The inspector's tree: a row for each variable, and for each entry of those that are open.
-- It calls no metamethod of a script's.

---@type lob.Engine
local engine = ...

local expressions = engine.require("scene/expressions/expressions")
local variables = engine.require("scene/expressions/variables")

local tree = {}

---@class lob.Entry
---@field label string
---@field index? string what follows the parent's expression, to give the entry's
---@field value any

---Adds a row, and says how many of its entries to show: none while it is closed, and nil once the tree is full.
---@alias lob.AddRow fun(kind: string, depth: integer, label: string, path: string, value: any): integer?

---A click that hits no body takes one whose centre is this near, in units.
local PICK_REACH = 12
---Of a larger table, the keys that are shown are the first among so many, and not among all.
local MAX_KEYS_READ = 2000
---Shown after a list, however long that is.
local MIN_OTHER_KEYS = 20

---@param owner table
---@param limit integer
---@return lob.Entry[] the list's first, and then other keys in order
---@return boolean has_more
local function table_entries(owner, limit)
  local entries, others, length = {}, {}, rawlen(owner)
  for i = 1, math.min(length, limit) do
    entries[i] = { label = variables.index(i), index = variables.index(i), value = rawget(owner, i) }
  end
  -- `next` gives a list first, so going on from the end of a long one finds the other keys at once.
  local key, left = length > MAX_KEYS_READ and length or nil, MAX_KEYS_READ + limit
  repeat
    key, left = next(owner, key), left - 1
    if key ~= nil and not (math.type(key) == "integer" and key >= 1 and key <= length) then others[key] = true end
  until key == nil or left == 0
  for other in pairs(others) do
    if #entries >= math.max(limit, math.min(length, limit) + MIN_OTHER_KEYS) then return entries, true end
    local index = variables.index(other)
    local label = variables.is_name(other) and other or index or "[" .. engine.kind_of(other) .. "]"
    entries[#entries + 1] = { label = label, index = index, value = rawget(owner, other) }
  end
  return entries, key ~= nil or length > limit
end

---@param object any
---@param field string
---@return any
local function read_field(object, field) return object[field] end

---@param object userdata
---@return lob.Entry[]
local function field_entries(object)
  local entries = {}
  for _, field in ipairs(engine.fields(object)) do
    local is_read, value = pcall(read_field, object, field)
    entries[#entries + 1] = is_read and value ~= nil and { label = field, index = "." .. field, value = value } or nil
  end
  return entries
end

---@param value any
---@return boolean
local function has_entries(value)
  return type(value) == "table" and next(value) ~= nil or engine.fields(value)[1] ~= nil
end

---@param add lob.AddRow
---@param depth integer
---@param label string
---@param path string an expression, unless it has a "?" for a key that none can spell
---@param value any
---@return boolean has_room
local function add_value(add, depth, label, path, value)
  local limit = add(has_entries(value) and "branch" or "leaf", depth, label, path, value)
  if not limit or limit == 0 then return limit ~= nil end
  local entries, has_more = field_entries(value), false
  if type(value) == "table" then entries, has_more = table_entries(value, limit) end
  for i, entry in ipairs(entries) do
    local inner = entry.index and path .. entry.index or "?" .. path .. i
    if not add_value(add, depth + 1, entry.label, inner, entry.value) then return false end
  end
  if has_more and not add("more", depth + 1, "more", path, nil) then return false end
  if engine.kind_of(value) ~= "world" then return true end
  return add_value(add, depth + 1, "objects", "objects(" .. path .. ")", engine.objects(value))
end

---@return table<any, true> the tables of lob and of Lua's library, for which scripts often have short names
local function libraries()
  local realm = engine.current_realm
  local found = { [realm.lob] = true, [realm.globals] = true }
  for _, value in next, realm.lob do found[value] = type(value) == "table" or nil end
  for name in next, _G do
    found[realm.modules[name] or realm.lob] = true
  end
  return found
end

---@param add lob.AddRow
---@param selected string an expression for an object to show first; or empty
function tree.list(add, selected)
  local is_found, object = pcall(function() return selected ~= "" and expressions.compiled(selected)() end)
  if is_found and object then
    add("heading", 0, "selected", "", nil)
    add_value(add, 0, selected, selected, object)
  end
  local is_library, heading = libraries(), nil
  for _, variable in ipairs(variables.all()) do
    local value, file = variable.value, variable.file or "globals"
    if type(value) ~= "function" and not is_library[value] then
      if file ~= heading then add("heading", 0, file, "", nil) end
      heading = file
      if not add_value(add, 0, variable.name, variable.path, value) then return end
    end
  end
  if add("heading", 0, "lob", "", nil) then add_value(add, 0, "camera", "lob.camera", engine.current_realm.camera) end
end

---@return table<any, string> an expression for each world that the variables lead to
local function worlds()
  local paths, through_members = {}, {}
  variables.search(function(value, path)
    local kind = engine.kind_of(value)
    if kind == "world" then paths[value] = paths[value] or path end
    if kind == "body" or kind == "character" then through_members[value.world or false] = path .. ".world" end
  end)
  for world, path in next, through_members do paths[world] = paths[world] or world and path or nil end
  return paths
end

---@param world any
---@param origin any
---@param direction any
---@return any body, number distance
local function body_on_ray(world, origin, direction)
  local ignored = {}
  for _, object in ipairs(engine.objects(world)) do
    ignored[#ignored + 1] = engine.kind_of(object) == "collider" and object or nil
  end
  local hit = world:raycast(origin, direction, { ignore = ignored })
  return hit and hit.other, hit and hit.distance
end

---A body is drawn in wire, so colliders hide none.
---@param origin any
---@param direction any
---@param miss fun(position: any): number how far a point is from the click, in units
---@return string? an expression for the first body on the ray, or else for one whose centre is near
function tree.pick(origin, direction, miss)
  local best, least, paths = nil, math.huge, worlds()
  for world in pairs(paths) do
    local body, distance = body_on_ray(world, origin, direction)
    if body and distance < least then best, least = body, distance end
  end
  least = best and 0 or PICK_REACH
  for world in pairs(paths) do
    for _, body in ipairs(world:bodies()) do
      local distance = miss(body.position)
      if distance < least then best, least = body, distance end
    end
  end
  local path = best and variables.path_of(best)
  for index, object in ipairs(best and not path and engine.objects(best.world) or {}) do
    if object == best then return "objects(" .. paths[best.world] .. ")[" .. index .. "]" end
  end
  return path
end

return tree
