-- Finds edits to constructors, and the instances that their old code made. Comparing set-ups misses the tables and
-- objects that the run has made, so this compares the old and new code's initializers (bytecode/initializers.lua).

---@type lob.Engine
local engine = ...

local initializers = engine.require("scene/reload/bytecode/initializers")

---@class lob.ConstructorEdits
---@field diff lob.CodeDiff
---@field edited lob.Initializer[] the new code's initializers that have no equal in the old code
---@field readers_of_edits lob.Initializer[] initializers that read an edited variable or field
---@field all? lob.Initializer[] every initializer in the old code, computed on first use
---@field assigned table<string, true> the fields that the edited functions assign in any table
---@field classes table<table, table<integer, true>> by metatable, the code hashes of the class's constructors
local ConstructorEdits = {}
ConstructorEdits.__index = ConstructorEdits

local CONSTRUCTOR_NAMES = { "new", "init", "initialize", "create", "constructor", "_init", "__init", "_new" }
local MAX_ANCESTORS = 16

---@param list lob.Initializer[]
---@param others lob.Initializer[]
---@return lob.Initializer[] the multiset difference: `list` without `others`
local function unmatched(list, others)
  local result, counts = {}, {}
  for _, other in ipairs(others) do
    local text = initializers.signature(other, true)
    counts[text] = (counts[text] or 0) + 1
  end
  for _, initializer in ipairs(list) do
    local text = initializers.signature(initializer, true)
    counts[text] = (counts[text] or 0) - 1
    if counts[text] < 0 then result[#result + 1] = initializer end
  end
  return result
end

---@param instance table
---@param initializer lob.Initializer
---@return integer
local function shared_fields(instance, initializer)
  local count = 0
  for name in next, initializer.fields do
    if rawget(instance, name) ~= nil then count = count + 1 end
  end
  return count
end

---The candidate that the initializer most likely replaces: the one with the most field names in common.
---@param initializer lob.Initializer
---@param candidates lob.Initializer[]
---@return lob.Initializer?
local function predecessor(initializer, candidates)
  local best, best_count, names = nil, 0, initializers.signature(initializer)
  for _, candidate in ipairs(candidates) do
    local count = shared_fields(candidate.fields, initializer) + (initializers.signature(candidate) == names and 1 or 0)
    if count > best_count and candidate.consumer == initializer.consumer then best, best_count = candidate, count end
  end
  return best
end

---@param instance table
---@param diff lob.CodeDiff
---@return table<integer, true> the code hashes of the constructors of its class and superclasses
local function constructors_of(instance, diff)
  local found, class = {}, instance
  for _ = 1, MAX_ANCESTORS do
    local metatable = debug.getmetatable(class)
    class = metatable and rawget(metatable, "__index")
    if type(class) ~= "table" then break end
    for _, name in ipairs(CONSTRUCTOR_NAMES) do
      local method = rawget(class, name)
      if engine.kind(method) == "function" then found[diff:prototype_of(method).code_hash] = true end
    end
  end
  return found
end

---A field that the edit adds and the instance lacks, or that the edit removes and the instance has.
---@param instance table
---@param initializer lob.Initializer
---@param assigned table<string, true> the fields that the edited functions assign in any table
---@return string?
local function mismatched_field(instance, initializer, assigned)
  local old = initializer.old
  for name in pairs(initializer.fields) do
    if rawget(instance, name) == nil and not (old and old.fields[name]) then return name end
  end
  for name in pairs(old and shared_fields(instance, old) == old.size and old.fields or {}) do
    if not assigned[name] then return name end
  end
end

---Numbers the same code with and without `names` marked as edited. A field whose value number differs reads one.
---@param diff lob.CodeDiff
---@param names table<string, true> of edited variables and fields
---@return lob.Initializer[]
local function initializers_reading(diff, names)
  local readers, numbers, readers_of_edits = diff:prototypes_using(names), {}, {}
  local after = initializers.of(readers, numbers, names)
  for i, old in ipairs(after[1] and initializers.of(readers, numbers) or {}) do
    after[i].old = old
    if not old.consumer and engine.differing_keys(old.fields, after[i].fields) then
      readers_of_edits[#readers_of_edits + 1] = after[i]
    end
  end
  return readers_of_edits
end

---@param diff lob.CodeDiff
---@param names table<string, true> of edited variables and fields
---@return lob.ConstructorEdits? constructors nil if the edit touches none
function ConstructorEdits.compare(diff, names)
  local numbers, readers_of_edits = {}, initializers_reading(diff, names)
  local self = { diff = diff, edited = {}, readers_of_edits = readers_of_edits, assigned = {}, classes = {} }
  local before, after = initializers.of(diff.removed, numbers), initializers.of(diff.added, numbers)
  for _, initializer in ipairs(after) do
    for name in next, initializer.fields do self.assigned[name] = true end
  end
  before, after = unmatched(before, after), unmatched(after, before)
  for _, initializer in ipairs(after) do
    initializer.old = predecessor(initializer, before)
    if not initializer.consumer or initializers.OBJECT_KINDS[initializer.consumer] and initializer.old then
      table.insert(self.edited, initializer)
    end
  end
  return (self.edited[1] or self.readers_of_edits[1]) and setmetatable(self, ConstructorEdits)
end

---@param instance table
---@param initializer lob.Initializer
---@return boolean
function ConstructorEdits:is_in_class(instance, initializer)
  local metatable = debug.getmetatable(instance)
  if not metatable then return false end
  self.classes[metatable] = self.classes[metatable] or constructors_of(instance, self.diff)
  return self.classes[metatable][initializer.code_hash] or false
end

---@param instance table one that the run made
---@return string? name of a field that the instance lacks and should have, or has and should lack
function ConstructorEdits:mismatched_field(instance)
  for _, initializer in ipairs(self.edited) do
    local old = initializer.old
    local is_instance = old and shared_fields(instance, old) * 2 > old.size
      or not old and self:is_in_class(instance, initializer)
    local name = is_instance and not initializer.consumer and mismatched_field(instance, initializer, self.assigned)
    if name then return name end
  end
end

---Adds to `names` the fields whose expression has changed, and the options that a call has gained or lost. Fields that
---were literals are left to assignment_edits.lua, which can test for the old value itself.
---@param initializer lob.Initializer
---@param names table<string, true>
local function add_changed_fields(initializer, names)
  for name, value_number in next, initializer.old.fields do
    local new = initializer.fields[name]
    if new ~= value_number and (new and type(value_number) ~= "string" or not new and initializer.consumer) then
      names[name] = true
    end
  end
  for name in next, initializer.consumer and initializer.fields or {} do
    if not initializer.old.fields[name] then names[name] = true end
  end
end

---Whether a larger initializer also fits the instance: a ship has an x and a y too, but is not a point.
---@param instance table
---@param initializer lob.Initializer
---@return boolean
function ConstructorEdits:has_better_match(instance, initializer)
  if not self.all then
    local prototypes = {}
    for _, list in next, self.diff.old do prototypes[#prototypes + 1] = list[1] end
    self.all = initializers.of(prototypes, {})
  end
  for _, other in ipairs(self.all) do
    local covers = other.size > initializer.size and shared_fields(other.fields, initializer) == initializer.size
    if covers and other.is_new and not other.consumer and shared_fields(instance, other) == other.size then
      return true
    end
  end
  return false
end

---Whether the old version of the initializer seems to have made the node.
---@param node any
---@param initializer lob.Initializer
---@return boolean
function ConstructorEdits:may_have_made(node, initializer)
  local old = initializer.old
  if not old or engine.kind(node) ~= (initializers.OBJECT_KINDS[initializer.consumer] or "table") then return false end
  if initializer.consumer then return true end
  return shared_fields(node, old) == old.size
    and (self:is_in_class(node, initializer) or initializer.is_new and not self:has_better_match(node, old) or false)
end

---An edited variable does not count for a list's entries: each shot keeps what it computed when it was fired.
---@param node table|userdata one that the run made
---@param is_in_list boolean
---@return table<string, true> the fields that the old code may have set, and that the new code would set differently
function ConstructorEdits:changed_fields(node, is_in_list)
  local names = {}
  for _, list in ipairs{ self.edited, not is_in_list and self.readers_of_edits or nil } do
    for _, initializer in ipairs(list) do
      if self:may_have_made(node, initializer) then add_changed_fields(initializer, names) end
    end
  end
  return names
end

return ConstructorEdits
