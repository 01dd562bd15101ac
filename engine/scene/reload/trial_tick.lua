-- Where it takes a run to know what the old code gave, there is no telling its work from a value that has moved on
-- since. The next tick tells: what it changes is running state, and what it leaves standing is stale.

---@type lob.Engine
local engine = ...

---Slots that edited code may have filled during the run.
---@class lob.Suspect
---@field node table|userdata
---@field slots table as they were before the tick
---@field key? string the one in doubt; with none, all of them
---@field list? table the list that it is the last entry of

local standing = {}

---@param survey lob.Graph
---@param new lob.Graph
---@param value any
---@return boolean
local function is_from_run(survey, new, value)
  return survey.numbers[value] and not new.numbers[value] and (type(value) == "table" or survey.is_object(value))
end

---@param survey lob.Graph
---@param new lob.Graph the newest set-up
---@param constructors? lob.Constructors
---@param filled table<string, true> names of the lists that edited code fills
---@return lob.Suspect[]
function standing.suspects(survey, new, constructors, filled)
  local suspects, is_listed = {}, {}
  for number, node in ipairs((constructors or next(filled)) and survey.nodes or {}) do
    local parent, is_made = survey.parents[number], is_from_run(survey, new, node)
    local is_entry = type(survey.nodes[parent]) == "table" and type(survey.keys[number]) ~= "string"
    is_listed[number] = is_made and (is_entry or is_listed[parent])
    local keys = constructors and is_made and constructors:reworked_fields(node, is_listed[number])
    local slots = keys and next(keys) and engine.slots(node)
    for key in pairs(slots and keys or {}) do suspects[#suspects + 1] = { node = node, slots = slots, key = key } end

    local is_filled = type(node) == "table" and parent > 0 and filled[survey:slot_name(parent, survey.keys[number])]
    local last = is_filled and rawget(node, rawlen(node))
    if last and is_from_run(survey, new, last) then
      suspects[#suspects + 1] = { node = last, slots = engine.slots(last), list = node }
    end
  end
  return suspects
end

---@param suspects lob.Suspect[]
---@param survey lob.Graph
---@return string? reason for a replay
function standing.find(suspects, survey)
  for _, suspect in ipairs(suspects) do
    local node, key, list = suspect.node, suspect.key, suspect.list
    local now = survey.numbers[node] and engine.slots(node)
    if now and key and engine.same(now[key], suspect.slots[key]) then
      return survey:name(survey.numbers[node], key) .. " changed"
    end
    local is_last = now and list and survey.numbers[list] and rawequal(rawget(list, rawlen(list)), node)
    if is_last and not engine.differences(now, suspect.slots) then
      return "what built " .. survey:name(survey.numbers[list]) .. " changed"
    end
  end
end

return standing
