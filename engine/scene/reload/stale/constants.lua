-- Finds copies of constants that an edit has changed. A copy is known by its value.

---@type lob.Engine
local engine = ...

local op = engine.require("scene/reload/bytecode/instructions")
local Program = engine.require("scene/reload/bytecode/program")
local folding = engine.require("scene/reload/stale/folding")

---@class lob.Constants
---@field outdated table<string, { old: any, new: any }[]> by name, values that are no longer assigned to it
---@field vanished table<string|number, true> literals that the scene had, and now has nowhere
---@field is_updated table<userdata, true> edited vectors and colours, which have replaced the old ones everywhere
local Constants = {}
Constants.__index = Constants

---@param name string
---@param old any
---@param new any nil if it is not known
function Constants:add_outdated(name, old, new)
  self.outdated[name] = self.outdated[name] or {}
  table.insert(self.outdated[name], { old = old, new = new })
end

---@param summaries lob.Summary[]
---@param others lob.Summary[]
---@return table<string, any[][]> by name, the values of each store that `others` lack; empty if they are not known
local function surplus_stores(summaries, others)
  local counts, surplus = {}, {}
  for step, list in ipairs{ others, summaries } do
    for _, summary in ipairs(list) do
      for _, store in ipairs(summary.stores) do
        local text = store.name .. folding.text_of(store.value.values or {})
        counts[text] = (counts[text] or 0) + (step == 1 and 1 or -1)
        if counts[text] < 0 then
          surplus[store.name] = surplus[store.name] or {}
          table.insert(surplus[store.name], store.value.values or {})
        end
      end
    end
  end
  return surplus
end

---A value is outdated if only the old code assigns it, and the new code assigns another to that name.
---@param old lob.Summary[]
---@param new lob.Summary[]
function Constants:compare_stores(old, new)
  local added = surplus_stores(new, old)
  for name, stores in next, surplus_stores(old, new) do
    for i, values in ipairs(added[name] and stores or {}) do
      local successors = #stores == #added[name] and added[name][i] or {}
      for nth, value in ipairs(values) do self:add_outdated(name, value, successors[nth]) end
    end
  end
end

---0, 1 and -1 are too common to show where a value came from.
---@param value any
---@return boolean
local function is_telling(value)
  return type(value) == "string" or type(value) == "number" and value == value and value ~= 0 and math.abs(value) ~= 1
end

---What deleted code has made is no copy of a changed constant, and may stay.
---@param old lob.Summary[]
---@param new lob.Summary[]
---@return boolean whether the new code does nothing that the old did not
local function only_deletes(old, new)
  local is_old = {}
  for _, summary in ipairs(old) do
    for _, effect in ipairs(summary.effects) do is_old[effect] = true end
    for _, literal in ipairs(summary.literals) do is_old[literal.id] = true end
  end
  for _, summary in ipairs(new) do
    for _, effect in ipairs(summary.effects) do
      if not is_old[effect] then return false end
    end
    for _, literal in ipairs(summary.literals) do
      if not is_old[literal.id] then return false end
    end
  end
  return true
end

---@param set table
---@return boolean
local function has_string_key(set)
  for key in next, set do
    if type(key) == "string" then return true end
  end
  return false
end

---Takes out of `vanished` what the new code has, and what the edit has added to set-up.
---@param merge lob.Merge
function Constants:keep_only_vanished(merge)
  local vanished = self.vanished
  local function keep(value)
    if vanished[value] then vanished[value] = nil end
  end
  for value in next, vanished do
    if type(value) == "string" and merge.code.new:mentions(value) then keep(value) end
  end
  for _, prototype in ipairs(next(vanished) and merge.code.new.prototypes or {}) do
    for _, operation in ipairs(Program.operations(prototype)) do
      for i, operand in ipairs(operation.operands) do
        if op.is_held(operation, i) then keep(operand.constant) end
      end
    end
  end
  for _, edit in ipairs(merge.edits) do keep(edit.new) end
  for number, node in ipairs(next(vanished) and merge.new.nodes or {}) do
    for _, value in next, merge.new.slots[number] do
      if type(value) == "string" or not merge.base.numbers[node] then keep(value) end
    end
  end
  for _, slots in next, has_string_key(vanished) and merge.new.bulk.slots or {} do
    for _, value in next, slots --[[@as table]] do
      if vanished[value] and type(value) == "string" then keep(value) end
    end
  end
end

---@param scope lob.Scope
---@param old lob.Summary[]
---@param new lob.Summary[]
---@return lob.Constants
function Constants.compare(scope, old, new)
  local self, merge = setmetatable({ outdated = {}, vanished = {}, is_updated = {} }, Constants), scope.merge
  self:compare_stores(old, new)
  for _, summary in ipairs(only_deletes(old, new) and {} or old) do
    for _, literal in ipairs(summary.literals) do
      if not literal.is_consumed and is_telling(literal.values[1]) then self.vanished[literal.values[1]] = true end
    end
  end
  for _, edit in ipairs(merge.edits) do
    if type(edit.old) == "string" and edit.new ~= nil then self.vanished[edit.old] = true end
    if type(edit.new) == "userdata" then self.is_updated[edit.new] = true end
    -- A table of settings is often copied by a loop, so that no assignment in the code names the field.
    local is_field = type(edit.key) == "string" and type(merge.base.nodes[edit.number]) == "table"
    local name = is_field and scope:name_of(edit.key)
    if name and folding.is_foldable(edit.old) and merge.retired[name] == nil and not self.outdated[name] then
      self:add_outdated(name, edit.old, edit.new)
    end
  end
  self:keep_only_vanished(merge)
  return self
end

---@param name any
---@param value any
---@return boolean is_outdated
---@return any successor what the new code would have stored, if that is known
function Constants:check(name, value)
  for _, assignment in ipairs(not self.is_updated[value] and self.outdated[name] or {}) do
    if folding.matches(assignment.old, value) then return true, assignment.new end
  end
  return false
end

return Constants
