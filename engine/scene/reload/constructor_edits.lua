-- A table or object that the run has made takes no part in the comparison of set-ups, so an edit to its constructor
-- would pass it by. This compares the fields that edited code fills in, and tells what the old code made.

---@type lob.Engine
local engine = ...

local layouts = engine.require("scene/reload/bytecode/initializers")

---@class lob.Constructors
---@field code lob.Code
---@field edited lob.Layout[] those of the new code that the old code has no equal for
---@field tuned lob.Layout[] those that read an edited variable
---@field all? lob.Layout[] those of the whole scene, once needed
---@field given table<string, true> the fields that the edited code gives to any table
---@field classes table<table, table<integer, true>> by metatable, the code of its constructors
local Constructors = {}
Constructors.__index = Constructors

local CONSTRUCTOR_NAMES = { "new", "init", "initialize", "create", "constructor", "_init", "__init", "_new" }
local MAX_ANCESTORS = 16

---@param list lob.Layout[]
---@param others lob.Layout[]
---@return lob.Layout[] those that have no equal among the others, one for one
local function unmatched(list, others)
  local result, counts = {}, {}
  for _, other in ipairs(others) do
    local text = layouts.signature(other, true)
    counts[text] = (counts[text] or 0) + 1
  end
  for _, layout in ipairs(list) do
    local text = layouts.signature(layout, true)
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
  local best, most, names = nil, 0, layouts.signature(layout)
  for _, candidate in ipairs(candidates) do
    local count = shared_fields(candidate.fields, layout) + (layouts.signature(candidate) == names and 1 or 0)
    if count > most and candidate.taker == layout.taker then best, most = candidate, count end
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
---@param names table<string, true> of edited variables and fields
---@return lob.Layout[]
local function tuned_layouts(code, names)
  local readers, numbers, tuned = code:mentioning(names), {}, {}
  local after = layouts.of(readers, numbers, names)
  for i, old in ipairs(after[1] and layouts.of(readers, numbers) or {}) do
    after[i].old = old
    if not old.taker and engine.differences(old.fields, after[i].fields) then tuned[#tuned + 1] = after[i] end
  end
  return tuned
end

---@param code lob.Code
---@param names table<string, true> of edited variables and fields
---@return lob.Constructors? constructors nil if the edit touches none
function Constructors.compare(code, names)
  local numbers, self = {}, { code = code, edited = {}, tuned = tuned_layouts(code, names), given = {}, classes = {} }
  local before, after = layouts.of(code.removed, numbers), layouts.of(code.added, numbers)
  for _, layout in ipairs(after) do
    for name in next, layout.fields do self.given[name] = true end
  end
  before, after = unmatched(before, after), unmatched(after, before)
  for _, layout in ipairs(after) do
    layout.old = predecessor(layout, before)
    if not layout.taker or layouts.MAKERS[layout.taker] and layout.old then table.insert(self.edited, layout) end
  end
  return (self.edited[1] or self.tuned[1]) and setmetatable(self, Constructors)
end

---@param instance table
---@param layout lob.Layout
---@return boolean
function Constructors:is_in_class(instance, layout)
  local metatable = debug.getmetatable(instance)
  if not metatable then return false end
  self.classes[metatable] = self.classes[metatable] or constructors_of(instance, self.code)
  return self.classes[metatable][layout.code] or false
end

---@param instance table one that the run made
---@return string? name of a field that it lacks or should lack
function Constructors:odd_field(instance)
  for _, layout in ipairs(self.edited) do
    local old = layout.old
    local is_instance = old and shared_fields(instance, old) * 2 > old.size
      or not old and self:is_in_class(instance, layout)
    local name = is_instance and not layout.taker and odd_field(instance, layout, self.given)
    if name then return name end
  end
end

---Adds the fields that the new code works out in another way. It leaves out those that were literals, which can be
---told from values that the run has changed since (see assignments.lua).
---@param layout lob.Layout
---@param names table<string, true>
local function add_reworked(layout, names)
  for name, formula in next, layout.old.fields do
    local new = layout.fields[name]
    if new ~= formula and (new and type(formula) ~= "string" or not new and layout.taker) then names[name] = true end
  end
  for name in next, layout.taker and layout.fields or {} do
    if not layout.old.fields[name] then names[name] = true end
  end
end

---Whether some constructor explains more of the table: a ship has an x and a y too, but is no point.
---@param instance table
---@param layout lob.Layout
---@return boolean
function Constructors:has_rival(instance, layout)
  if not self.all then
    local prototypes = {}
    for _, list in next, self.code.old do prototypes[#prototypes + 1] = list[1] end
    self.all = layouts.of(prototypes, {})
  end
  for _, rival in ipairs(self.all) do
    local covers = rival.size > layout.size and shared_fields(rival.fields, layout) == layout.size
    if covers and rival.is_new and not rival.taker and shared_fields(instance, rival) == rival.size then return true end
  end
  return false
end

---@param node any
---@param layout lob.Layout
---@return boolean
function Constructors:has_made(node, layout)
  local old = layout.old
  if not old or engine.kind(node) ~= (layouts.MAKERS[layout.taker] or "table") then return false end
  if layout.taker then return true end
  return shared_fields(node, old) == old.size
    and (self:is_in_class(node, layout) or layout.is_new and not self:has_rival(node, old) or false)
end

---One of many, such as a shot, keeps what it worked out from the variables of its time.
---@param node table|userdata one that the run made
---@param is_one_of_many boolean
---@return table<string, true> the fields that the old code may have given it, and the new code would give otherwise
function Constructors:reworked_fields(node, is_one_of_many)
  local names = {}
  for _, list in ipairs{ self.edited, not is_one_of_many and self.tuned or nil } do
    for _, layout in ipairs(list) do
      if self:has_made(node, layout) then add_reworked(layout, names) end
    end
  end
  return names
end

return Constructors
