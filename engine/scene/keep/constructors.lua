-- A table that the run has made takes no part in the comparison of set-ups, so a field that its constructor gains or
-- loses would pass it by. This reads the fields that edited code fills in, and tells the tables that the old code made.

---@type lob.Engine
local engine = ...

local op = engine.require("keep/instructions")

---The fields that a function gives to one table: a new one, an argument, or the result of a call.
---@class lob.Layout
---@field fields table<string, true>
---@field size integer
---@field read table<string, true> fields read before they were given
---@field updates? true it gives a field that it read first, so the table existed already
---@field code integer of its function
---@field old? lob.Layout the one that it has replaced

local constructors = {}

local CONSTRUCTOR_NAMES = { "new", "init", "initialize", "create", "constructor", "_init", "__init", "_new" }
local MAX_ANCESTORS = 16

---@param layout lob.Layout
---@param name string
local function give(layout, name)
  layout.updates = layout.updates or layout.read[name]
  if not layout.fields[name] then layout.fields[name], layout.size = true, layout.size + 1 end
end

---Follows tables through the registers, taking the instructions in order and ignoring jumps.
---@param prototype lob.Prototype
---@param layouts lob.Layout[] to add to
local function read_layouts(prototype, layouts)
  local constants, registers = engine.constants(prototype.constants), {}
  local function begin()
    layouts[#layouts + 1] = { fields = {}, size = 0, read = {}, code = prototype.code }
    return layouts[#layouts]
  end
  for register = 0, prototype.parameter_count - 1 do registers[register] = begin() end
  for it in op.of(prototype) do
    local code, a, from = it.code, it.a, registers[it.b]
    if code == op.GETFIELD and from and not from.fields[constants[it.c]] then from.read[constants[it.c]] = true end
    if code == op.SETFIELD and registers[a] then
      if not it.k or constants[it.c] ~= nil then give(registers[a], constants[it.b]) end
    elseif code == op.NEWTABLE then
      registers[a] = begin()
    elseif code == op.CALL then
      registers[a] = it.b == 3 and registers[a + 1] or begin() -- setmetatable, with two arguments, returns the first
    elseif code == op.TFORCALL then
      for register = a + 4, a + 3 + it.c do registers[register] = nil end
    elseif code <= op.GETFIELD and code ~= op.SETUPVAL then -- these all load register A
      registers[a] = code == op.MOVE and from or nil
    end
  end
end

---@param prototypes lob.Prototype[]
---@return lob.Layout[]
local function layouts_of(prototypes)
  local all, layouts = {}, {}
  for _, prototype in ipairs(prototypes) do read_layouts(prototype, all) end
  for _, layout in ipairs(all) do
    if layout.size > 0 and not layout.updates then layouts[#layouts + 1] = layout end
  end
  return layouts
end

---@param layout lob.Layout
---@return string
local function signature(layout)
  local names = {}
  for name in pairs(layout.fields) do names[#names + 1] = name end
  return table.concat(names, " ")
end

---@param layouts lob.Layout[]
---@param others lob.Layout[]
---@return lob.Layout[] those that have no equal among the others, one for one
local function unmatched(layouts, others)
  local result, counts = {}, {}
  for _, other in ipairs(others) do counts[signature(other)] = (counts[signature(other)] or 0) + 1 end
  for _, layout in ipairs(layouts) do
    local text = signature(layout)
    counts[text] = (counts[text] or 0) - 1
    if counts[text] < 0 then result[#result + 1] = layout end
  end
  return result
end

---@param instance table
---@param layout lob.Layout
---@return integer
local function shared_fields(instance, layout)
  local count = 0
  for name in next, layout.fields do
    if rawget(instance, name) ~= nil then count = count + 1 end
  end
  return count
end

---@param layout lob.Layout
---@param candidates lob.Layout[]
---@return lob.Layout?
local function predecessor(layout, candidates)
  local best, most = nil, 0
  for _, candidate in ipairs(candidates) do
    local count = shared_fields(candidate.fields, layout)
    if count > most then best, most = candidate, count end
  end
  return best
end

---@param instance table
---@param code lob.Code
---@return table<integer, true> the code of the constructors in its class and in the classes above that
local function constructors_of(instance, code)
  local found, class = {}, instance
  for _ = 1, MAX_ANCESTORS do
    local metatable = debug.getmetatable(class)
    class = metatable and rawget(metatable, "__index")
    if type(class) ~= "table" then break end
    for _, name in ipairs(CONSTRUCTOR_NAMES) do
      local method = rawget(class, name)
      if engine.kind(method) == "function" then found[code:prototype_of(method).code] = true end
    end
  end
  return found
end

---@param instance table
---@param layout lob.Layout
---@param given table<string, true> the fields that the edited code gives to any table
---@return string?
local function odd_field(instance, layout, given)
  local old = layout.old
  for name in pairs(layout.fields) do
    if rawget(instance, name) == nil and not (old and old.fields[name]) then return name end
  end
  for name in pairs(old and shared_fields(instance, old) == old.size and old.fields or {}) do
    if not given[name] then return name end
  end
end

---@param code lob.Code
---@return (fun(instance: table): string?)? gives a field that a table lacks or should lack; nil if none can
function constructors.odd_fields(code)
  local before, after, classes, given = layouts_of(code.removed), layouts_of(code.added), {}, {}
  for _, layout in ipairs(after) do
    for name in next, layout.fields do given[name] = true end
  end
  before, after = unmatched(before, after), unmatched(after, before)
  for _, layout in ipairs(after) do layout.old = predecessor(layout, before) end
  local function is_instance(instance, layout)
    if layout.old then return shared_fields(instance, layout.old) * 2 > layout.old.size end
    local metatable = debug.getmetatable(instance)
    if not metatable then return false end
    classes[metatable] = classes[metatable] or constructors_of(instance, code)
    return classes[metatable][layout.code]
  end
  return after[1] and function(instance)
    for _, layout in ipairs(after) do
      local name = is_instance(instance, layout) and odd_field(instance, layout, given)
      if name then return name end
    end
  end
end

return constructors
