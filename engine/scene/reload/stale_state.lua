-- Looks through what the run has made and changed for the remains of old code: whatever the new code would have left
-- differently, and will not put right by itself.

---@type lob.Engine
local engine = ...

local assignments, Constructors = engine.require("scene/reload/assignment_edits"), engine.require("scene/reload/constructor_edits")
local find_built, standing = engine.require("scene/reload/level_edits"), engine.require("scene/reload/trial_tick")

local METATABLE = engine.metatable_key()

---@class lob.Remains
---@field new lob.Graph the newest set-up
---@field shifted table<any, string> entries of lists that the run must not hold, each with the reason
---@field lost table<string|number, true> literals that have left the code
---@field outdated table<string, lob.Assignment[]>
---@field built table<string, true> names that hold what an edited function has built, if a tick has called it
---@field now integer the serial of a table made during this save
---@field constructors? lob.Constructors
---@field suspects lob.Suspect[]
---@field class_fields table<table, table<string, true>> by metatable, fields that set-up has begun to give
local Remains = {}
Remains.__index = Remains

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

---An edit within a list goes by the names that lead to the list, too.
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entries table<integer, integer>
---@return table<string, true> names
---@return table<string, true> plain those of them whose value the run copies, where it would share any other
local function edited_names(base, edits, entries)
  local names, plain = {}, {}
  for _, edit in ipairs(edits) do
    local number, key = edit.number, edit.key
    local is_in_list = entries[number] or type(key) == "number"
    while not edit.is_code and number > 0 do
      local name = base:slot_name(number, key)
      if type(name) == "string" then
        names[name] = true
        if number == edit.number and engine.serial(edit.old) == 0 then plain[name] = true end
      end
      if not is_in_list or engine.kind(base.nodes[number]) == "cell" then break end
      number, key = base.parents[number], base.keys[number]
    end
  end
  return names, plain
end

---@param merge lob.Merge
---@param shifted table<any, string>
---@param entries table<integer, integer>
---@return lob.Remains
function Remains.of(merge, shifted, entries)
  local edited, plain = edited_names(merge.base, merge.edits, entries)
  local built, filled = find_built(merge.code, merge.base, edited)
  local constructors = Constructors.compare(merge.code, plain)
  return setmetatable({
    new = merge.new,
    shifted = shifted,
    lost = merge.code:lost_literals(),
    outdated = assignments.outdated(merge.code, merge.base, merge.edits, entries),
    built = built,
    now = engine.serial({}),
    constructors = constructors,
    suspects = standing.suspects(merge.survey, merge.new, constructors, filled),
    class_fields = class_fields(merge.base, merge.edits),
  }, Remains)
end

---@param instance table one that the run made
---@return string? name of a field that it should have and lacks, or the reverse
function Remains:find_odd_field(instance)
  for name in next, self.class_fields[debug.getmetatable(instance)] or {} do
    if rawget(instance, name) == nil then return name end
  end
  return self.constructors and self.constructors:odd_field(instance)
end

---Whether it is a table or object that a tick made before this save.
---@param survey lob.Graph
---@param value any
---@return boolean
function Remains:is_from_run(survey, value)
  return survey.numbers[value] ~= nil and not self.new.numbers[value] and engine.serial(value) < self.now
end

---@param survey lob.Graph
---@param number integer
---@param key any
---@param value any which the run has put there
---@return string? reason
function Remains:judge(survey, number, key, value)
  local node, name = survey.nodes[number], survey:slot_name(number, key)
  local given, is_object = self.outdated[name], survey.is_object(node)
  if self.built[name] and self.new.numbers[node] and self:is_from_run(survey, value) then
    return "what built " .. survey:name(number, key) .. " changed"
  end
  if given and assignments.gave(given, value) or self.lost[value] and not is_object then
    return survey:name(number, key) .. " changed"
  end
  if type(node) ~= "table" then return self.shifted[value] end
  if self.lost[key] and type(key) == "string" then return survey:name(number, key) .. " was removed or renamed" end
  return self.shifted[value] or self.shifted[key]
end

---@param survey lob.Graph
---@param number integer
---@return string? reason
function Remains:find_in_slots(survey, number)
  local node, shifted, lost, outdated = survey.nodes[number], self.shifted, self.lost, self.outdated
  local is_table, from_set_up = type(node) == "table", self.new.slots[self.new.numbers[node]]
  for key, value in next, is_table and node or survey:read(number) do
    local is_suspect = not is_table or lost[value] or lost[key] or outdated[key] or shifted[value] or shifted[key]
      or self.built[key]
    if is_suspect and not (from_set_up and engine.same(from_set_up[key], value)) then
      local reason = self:judge(survey, number, key, value)
      if reason then return reason end
    end
  end
end

---@param survey lob.Graph
---@return string? reason for a replay
function Remains:find(survey)
  local seeks_fields = self.constructors and self.constructors.edited[1] or next(self.class_fields)
  local seeks_values = next(self.shifted) or next(self.lost) or next(self.outdated) or next(self.built)
  for number, node in ipairs((seeks_fields or seeks_values) and survey.nodes or {}) do
    local odd = seeks_fields and type(node) == "table" and not self.new.numbers[node] and self:find_odd_field(node)
    if odd then return survey:name(number, odd) .. (rawget(node, odd) == nil and " is new" or " was removed") end
    local reason = seeks_values and type(node) ~= "function" and self:find_in_slots(survey, number)
    if reason then return reason end
  end
  return standing.find(self.suspects, survey)
end

return Remains
