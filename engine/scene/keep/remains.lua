-- Looks through what the run has made and changed for the remains of old code: whatever the new code would have left
-- differently, and will not put right by itself.

---@type lob.Engine
local engine = ...

local assignments, constructors = engine.require("keep/assignments"), engine.require("keep/constructors")

local METATABLE = engine.metatable_key()

---@class lob.Remains
---@field new lob.Graph the newest set-up
---@field unwanted table<any, string> values and keys that the run must not hold, each with the reason
---@field outdated table<string, lob.Assignment[]>
---@field new_field? fun(instance: table): string?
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

---@param merge lob.Merge
---@param unwanted table<any, string>
---@return lob.Remains? nil if the edit can have left none
function Remains.of(merge, unwanted)
  for word in next, merge.code:lost_words() do unwanted[word] = '"' .. word .. '" was removed or renamed' end
  local self = setmetatable({
    new = merge.new,
    unwanted = unwanted,
    outdated = assignments.outdated(merge.code, merge.base, merge.edits),
    new_field = constructors.new_fields(merge.code),
    class_fields = class_fields(merge.base, merge.edits),
  }, Remains)
  return (next(unwanted) or next(self.outdated) or self.new_field or next(self.class_fields)) and self or nil
end

---@param instance table one that the run made
---@return string?
function Remains:missing_field(instance)
  for name in next, self.class_fields[debug.getmetatable(instance)] or {} do
    if rawget(instance, name) == nil then return name end
  end
  return self.new_field and self.new_field(instance)
end

---@param survey lob.Graph
---@param number integer
---@return string? reason
function Remains:find_in(survey, number)
  local node, unwanted = survey.nodes[number], self.unwanted
  local is_table, from_set_up = type(node) == "table", self.new.slots[self.new.numbers[node]]
  local missing = is_table and not from_set_up and self:missing_field(node)
  if missing then return survey:name(number, missing) .. " is new" end
  if not next(unwanted) and not next(self.outdated) then return nil end
  for key, value in next, is_table and node or survey:read(number) do
    local reason = unwanted[value] or is_table and unwanted[key]
    local given = self.outdated[is_table and key or survey:slot_name(number, key)]
    if (reason or given) and not (from_set_up and engine.same(from_set_up[key], value)) then
      if given and assignments.gave(given, value, survey.is_object(node)) then
        return survey:name(number, key) .. " changed"
      end
      if reason then return reason end
    end
  end
end

---@param survey lob.Graph
---@return string? reason for a replay
function Remains:find(survey)
  for number = 1, #survey.nodes do
    local reason = self:find_in(survey, number)
    if reason then return reason end
  end
end

return Remains
