-- Finds edits to constructors, and the tables and objects that their old code made. An instance is known by its fields.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local Summary = engine.require("scene/reload/stale/summary")

---An initializer of the new code, and the one that it replaces.
---@class lob.ConstructorEdit
---@field old? lob.Initializer
---@field new lob.Initializer

---@class lob.Constructors
---@field scope lob.Scope
---@field edits lob.ConstructorEdit[] to initializers that are changed, or read an edited name
---@field renamed { initializer: lob.Initializer, renames: table<string, string> }[] fields renamed in one alone
---@field assigned table<string, true> the fields that the edited functions assign in any table
---@field classes table<table, table<lob.Prototype, true>> by metatable, the constructors of the class
---@field all? lob.Initializer[] every initializer in the old code, computed on first use
local Constructors = {}
Constructors.__index = Constructors

local CONSTRUCTOR_NAMES = { "new", "init", "initialize", "create", "constructor", "_init", "__init", "_new" }
local MAX_ANCESTORS = 16
local NONE = {}

---@param summaries lob.Summary[]
---@return lob.Initializer[] without those that are empty or update an existing table
local function initializers_in(summaries)
  local result = {}
  for _, summary in ipairs(summaries) do
    for _, initializer in ipairs(summary.initializers) do
      if next(initializer.fields) and not initializer.updates then result[#result + 1] = initializer end
    end
  end
  return result
end

---@param fields table<string, lob.Expression>
---@param with_values? boolean
---@return string the names in sorted order, and optionally their value numbers
local function signature(fields, with_values)
  local parts = {}
  for name, value in pairs(fields) do parts[#parts + 1] = with_values and name .. "=" .. value.id or name end
  return table.concat(parts, " ")
end

---@param fields table<string, lob.Expression>
---@param renames table<string, any>
---@return table<string, lob.Expression>
local function with_renames(fields, renames)
  local result = {}
  for name, value in next, fields do result[renames[name] or name] = value end
  return result
end

---@param instance table
---@param fields table<string, any>
---@return integer shared how many of the fields the instance has
---@return integer count of the fields
local function overlap(instance, fields)
  local shared, count = 0, 0
  for name in next, fields do shared, count = shared + (rawget(instance, name) == nil and 0 or 1), count + 1 end
  return shared, count
end

---@param instance table
---@param fields table<string, any>
---@return boolean
local function has_all(instance, fields)
  local shared, count = overlap(instance, fields)
  return shared == count
end

---Gives the old initializers their fields' new names. A name that is still in use counts as renamed only where the new
---code has the initializer with the new name, and no longer with the old.
---@param old lob.Initializer[]
---@param new lob.Initializer[]
function Constructors:rename_fields(old, new)
  local merge, is_in_new = self.scope.merge, {}
  for _, initializer in ipairs(new) do is_in_new[signature(initializer.fields)] = true end
  for _, initializer in ipairs(old) do
    local fields = with_renames(initializer.fields, merge.retired)
    local renamed, renames = with_renames(fields, merge.renames), {}
    initializer.fields = fields
    if not initializer.consumer and not is_in_new[signature(fields)] and is_in_new[signature(renamed)] then
      for name in next, fields do renames[name] = merge.renames[name] end
      local original = { fields = fields, is_new = initializer.is_new, prototype = initializer.prototype }
      initializer.fields, self.renamed[#self.renamed + 1] = renamed, { initializer = original, renames = renames }
    end
  end
end

---The candidate that the initializer most likely replaces: the one with the most field names in common.
---@param initializer lob.Initializer
---@param candidates table<lob.Initializer, true>
---@return lob.Initializer?
local function predecessor(initializer, candidates)
  local best, best_count, names = nil, 0, signature(initializer.fields)
  for candidate in pairs(candidates) do
    local count = overlap(candidate.fields, initializer.fields) + (signature(candidate.fields) == names and 1 or 0)
    if count > best_count and candidate.consumer == initializer.consumer then best, best_count = candidate, count end
  end
  return best
end

---@param initializer lob.Initializer
---@return boolean
local function reads_edit(initializer)
  for _, value in next, initializer.fields do
    if value.is_edited then return true end
  end
  return false
end

---@param scope lob.Scope
---@param old_summaries lob.Summary[]
---@param new_summaries lob.Summary[]
---@return lob.Constructors
function Constructors.compare(scope, old_summaries, new_summaries)
  local self = setmetatable({ scope = scope, edits = {}, renamed = {}, assigned = {}, classes = {} }, Constructors)
  local old, new, by_text, is_left, changed = initializers_in(old_summaries), initializers_in(new_summaries), {}, {}, {}
  self:rename_fields(old, new)
  for _, initializer in ipairs(old) do
    local text = signature(initializer.fields, true)
    by_text[text], is_left[initializer] = by_text[text] or {}, true
    table.insert(by_text[text], initializer)
  end
  for _, initializer in ipairs(new) do
    for name in next, initializer.fields do self.assigned[name] = true end
    local equal = table.remove(by_text[signature(initializer.fields, true)] or {})
    if equal then is_left[equal] = nil else changed[#changed + 1] = initializer end
    if equal and reads_edit(equal) and not equal.consumer then
      table.insert(self.edits, { old = equal, new = initializer })
    end
  end
  for _, initializer in ipairs(changed) do
    table.insert(self.edits, { old = predecessor(initializer, is_left), new = initializer })
  end
  return self
end

---Whether the function is one of the constructors of the instance's class or superclasses.
---@param instance table
---@param prototype lob.Prototype of the new code
---@return boolean
function Constructors:is_constructor_of(instance, prototype)
  local class = debug.getmetatable(instance)
  if class and not self.classes[class] then
    local found, ancestor = {}, instance
    for _ = 1, MAX_ANCESTORS do
      ancestor = rawget(debug.getmetatable(ancestor) or NONE, "__index")
      if type(ancestor) ~= "table" then break end
      for _, name in ipairs(CONSTRUCTOR_NAMES) do
        found[self.scope.merge.code.new.of_closure[rawget(ancestor, name)] or NONE] = true
      end
    end
    self.classes[class] = found
  end
  return class and self.classes[class][prototype] or false
end

---Whether a larger initializer also fits the instance: a ship has an x and a y too, but is not a point.
---@param instance table
---@param fields table<string, any>
---@return boolean
function Constructors:has_better_match(instance, fields)
  if not self.all then
    local summaries = {}
    for i, prototype in ipairs(self.scope.merge.code.old.prototypes) do
      summaries[i] = Summary.of(prototype, self.scope, {})
    end
    self.all = initializers_in(summaries)
    for _, other in ipairs(self.all) do other.fields = with_renames(other.fields, self.scope.merge.retired) end
  end
  for _, other in ipairs(self.all) do
    local is_larger = has_all(other.fields, fields) and not has_all(fields, other.fields)
    if is_larger and other.is_new and not other.consumer and has_all(instance, other.fields) then return true end
  end
  return false
end

---@param instance table
---@return table<string, string> the new names of its fields, where only its constructor has renamed them
function Constructors:renames_in(instance)
  for _, renamed in ipairs(self.renamed) do
    local fields = renamed.initializer.fields
    if has_all(instance, fields) and not self:has_better_match(instance, fields) then return renamed.renames end
  end
  return NONE
end

---Calls `report` for each field that the edit adds and the instance lacks, or that it removes and the instance has.
---@param instance table one that the run made
---@param report fun(name: string, is_new: boolean, value: any)
function Constructors:check_fields(instance, report)
  for _, edit in ipairs(self.edits) do
    local old, new = edit.old and edit.old.fields or NONE, edit.new.fields
    local shared, count = overlap(instance, old)
    local is_instance = shared * 2 > count or count == 0 and self:is_constructor_of(instance, edit.new.prototype)
    if is_instance and not edit.new.consumer then
      for name, value in pairs(new) do
        if rawget(instance, name) == nil and not old[name] then report(name, true, value.values and value.values[1]) end
      end
      for name in pairs(shared == count and old or NONE) do
        if not self.assigned[name] then report(name, false) end
      end
    end
  end
end

---@param object any
---@return any its `kind`, such as a link's "rope", if it has that field
local function kind_field(object)
  local has_field, kind = pcall(function() return object.kind end)
  return has_field and kind
end

---Whether the old version of the initializer seems to have made the node. An object is of the kind that its call names.
---@param node any
---@param edit lob.ConstructorEdit
---@return boolean
function Constructors:may_have_made(node, edit)
  local old, new = edit.old, edit.new
  if not old or Graph.is_object(node) ~= (new.consumer ~= nil) then return false end
  if new.consumer then return engine.kind(node) == new.consumer or kind_field(node) == new.consumer end
  return has_all(node, old.fields)
    and (self:is_constructor_of(node, new.prototype) or new.is_new and not self:has_better_match(node, old.fields))
end

---The fields that the old code may have set, and that the new code would set differently. A literal is left to
---constants.lua, which can look for the old value itself. An edited constant does not count for a list's entries, as
---each shot keeps what it worked out when it was fired; nor where the field shares a value that the edit has updated.
---@param node table|userdata one that the run made
---@param is_in_list boolean
---@return table<string, true>
function Constructors:changed_fields(node, is_in_list)
  local names, set_up = {}, self.scope.merge.new
  for _, edit in ipairs(self.edits) do
    local is_instance = self:may_have_made(node, edit)
    local old, new = is_instance and edit.old.fields or NONE, edit.new.fields
    for name, value in next, old do
      if not new[name] then
        names[name] = edit.new.consumer and true
      elseif new[name].id ~= value.id then
        names[name] = type(value.id) ~= "string" or names[name]
      elseif value.is_edited and not is_in_list and not edit.new.consumer then
        local held = rawget(node --[[@as table]], name)
        names[name] = not (value.is_read and engine.serial(held) > 0 or set_up:recorded(held)) or names[name]
      end
    end
    for name in next, is_instance and edit.new.consumer and new or NONE do
      names[name] = not old[name] or names[name]
    end
  end
  return names
end

return Constructors
