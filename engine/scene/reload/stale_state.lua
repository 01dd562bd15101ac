-- Searches the live state for *stale* values: results of the old code that the new code would have made differently.
-- The merge cannot see them, because the run made them and neither set-up did. These checks are heuristics.

---@type lob.Engine
local engine = ...

local assignment_edits = engine.require("scene/reload/assignment_edits")
local ConstructorEdits = engine.require("scene/reload/constructor_edits")
local find_level_edits = engine.require("scene/reload/level_edits")
local trial_tick = engine.require("scene/reload/trial_tick")

local METATABLE = engine.metatable_key()

---@class lob.StaleCheck
---@field new lob.Graph the newest set-up
---@field shifted table<any, string> list entries that seem to have moved, each with the reason to give if it is held
---@field removed_literals table<string|number, true> literals that the old code had and the new code lacks
---@field outdated table<string, lob.Assignment[]> by name, assignments whose value the edit has changed
---@field reset table<string, true> the variables and fields that an edited level builder resets
---@field save_serial integer objects with a lower serial were made before this save's trial tick
---@field constructors? lob.ConstructorEdits
---@field suspects lob.Suspect[]
---@field class_fields table<table, table<string, true>> by metatable, fields that the edit adds to set-up's instances
local StaleCheck = {}
StaleCheck.__index = StaleCheck

---@param base lob.Graph
---@param edits lob.Edit[]
---@return table<table, table<string, true>>
local function class_fields(base, edits)
  local fields = {}
  for _, edit in ipairs(edits) do
    local class = base.slots[edit.number][METATABLE]
    if class and edit.old == nil and type(edit.key) == "string" and type(edit.new) ~= "function" then
      fields[class] = fields[class] or {}
      fields[class][edit.key] = true
    end
  end
  return fields
end

---The names of the edited variables and fields. An edit within a list adds the names on the path to the list, too.
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entry_of table<integer, integer>
---@return table<string, true> names
---@return table<string, true> copied the names whose old value has no identity, so the run may hold copies of it
local function edited_names(base, edits, entry_of)
  local names, copied = {}, {}
  for _, edit in ipairs(edits) do
    local number, key = edit.number, edit.key
    local is_in_list = entry_of[number] or type(key) == "number"
    while not edit.is_code and number > 0 do
      local name = base:slot_name(number, key)
      if type(name) == "string" then
        names[name] = true
        if number == edit.number and engine.serial(edit.old) == 0 then copied[name] = true end
      end
      if not is_in_list or engine.kind(base.nodes[number]) == "upvalue" then break end
      number, key = base.parents[number], base.keys[number]
    end
  end
  return names, copied
end

---@param merge lob.Merge
---@param shifted table<any, string>
---@param entry_of table<integer, integer>
---@return lob.StaleCheck
function StaleCheck.of(merge, shifted, entry_of)
  local edited, copied = edited_names(merge.base, merge.edits, entry_of)
  local reset, filled = find_level_edits(merge.diff, merge.base, edited)
  local constructors = ConstructorEdits.compare(merge.diff, copied)
  return setmetatable({
    new = merge.new,
    shifted = shifted,
    removed_literals = merge.diff:removed_literals(),
    outdated = assignment_edits.outdated(merge.diff, merge.base, merge.edits, entry_of),
    reset = reset,
    save_serial = engine.serial({}),
    constructors = constructors,
    suspects = trial_tick.find_suspects(merge.live, merge.new, constructors, filled),
    class_fields = class_fields(merge.base, merge.edits),
  }, StaleCheck)
end

---@param instance table one that the run made
---@return string? name of a field that the instance lacks and should have, or has and should lack
function StaleCheck:find_mismatched_field(instance)
  for name in next, self.class_fields[debug.getmetatable(instance)] or {} do
    if rawget(instance, name) == nil then return name end
  end
  return self.constructors and self.constructors:mismatched_field(instance)
end

---Whether it is a table or object that a tick made before this save.
---@param live lob.Graph
---@param value any
---@return boolean
function StaleCheck:is_from_run(live, value)
  return live.numbers[value] ~= nil and not self.new.numbers[value] and engine.serial(value) < self.save_serial
end

---@param live lob.Graph
---@param number integer
---@param key any
---@param value any the slot's value, which the run has stored
---@return string? reason
function StaleCheck:check_slot(live, number, key, value)
  local node, name = live.nodes[number], live:slot_name(number, key)
  local assignments, is_object = self.outdated[name], live.is_object(node)
  if self.reset[name] and self.new.numbers[node] and self:is_from_run(live, value) then
    return "what built " .. live:name(number, key) .. " changed"
  end
  if assignments and assignment_edits.could_have_stored(assignments, value)
    or self.removed_literals[value] and not is_object then
    return live:name(number, key) .. " changed"
  end
  if type(node) ~= "table" then return self.shifted[value] end
  if self.removed_literals[key] and type(key) == "string" then
    return live:name(number, key) .. " was removed or renamed"
  end
  return self.shifted[value] or self.shifted[key]
end

---Checks the slots of one node, except those that still hold the value that set-up gave them.
---@param live lob.Graph
---@param number integer
---@return string? reason
function StaleCheck:find_in_slots(live, number)
  local node, shifted, removed, outdated = live.nodes[number], self.shifted, self.removed_literals, self.outdated
  local is_table, from_set_up = type(node) == "table", self.new.slots[self.new.numbers[node]]
  for key, value in next, is_table and node or live:read(number) do
    local is_suspect = not is_table or removed[value] or removed[key] or outdated[key] or shifted[value]
      or shifted[key] or self.reset[key]
    if is_suspect and not (from_set_up and engine.same(from_set_up[key], value)) then
      local reason = self:check_slot(live, number, key, value)
      if reason then return reason end
    end
  end
end

---@param live lob.Graph
---@return string? reason for a replay
function StaleCheck:find(live)
  local seeks_fields = self.constructors and self.constructors.edited[1] or next(self.class_fields)
  local seeks_values = next(self.shifted) or next(self.removed_literals) or next(self.outdated) or next(self.reset)
  for number, node in ipairs((seeks_fields or seeks_values) and live.nodes or {}) do
    local mismatched = seeks_fields and type(node) == "table" and not self.new.numbers[node]
      and self:find_mismatched_field(node)
    if mismatched then
      return live:name(number, mismatched) .. (rawget(node, mismatched) == nil and " is new" or " was removed")
    end
    local reason = seeks_values and type(node) ~= "function" and self:find_in_slots(live, number)
    if reason then return reason end
  end
  return trial_tick.find_unchanged(self.suspects, live)
end

return StaleCheck
