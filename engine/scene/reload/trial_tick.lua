-- Checks the values that constant folding cannot predict. Such a value may be a result of the old code, or one that the
-- run keeps updating. A trial tick decides: if the tick leaves the value unchanged, it is stale.

---@type lob.Engine
local engine = ...

---Slots that edited code may have filled during the run.
---@class lob.Suspect
---@field node table|userdata
---@field slots table as they were before the tick
---@field key? string the suspect slot; nil if the whole node is suspect
---@field list? table with no key: a list that edited code fills, of which the node is the last entry

local trial_tick = {}

---@param live lob.Graph
---@param new lob.Graph
---@param value any
---@return boolean
local function is_from_run(live, new, value)
  return live.numbers[value] and not new.numbers[value] and (type(value) == "table" or live.is_object(value))
end

---Call before the trial tick.
---@param live lob.Graph
---@param new lob.Graph the newest set-up
---@param constructors? lob.ConstructorEdits
---@param filled table<string, true> names of the lists that edited code fills
---@return lob.Suspect[]
function trial_tick.find_suspects(live, new, constructors, filled)
  local suspects, is_in_list = {}, {}
  for number, node in ipairs((constructors or next(filled)) and live.nodes or {}) do
    local parent, is_made = live.parents[number], is_from_run(live, new, node)
    local is_entry = type(live.nodes[parent]) == "table" and type(live.keys[number]) ~= "string"
    is_in_list[number] = is_made and (is_entry or is_in_list[parent])
    local keys = constructors and is_made and constructors:changed_fields(node, is_in_list[number])
    local slots = keys and next(keys) and engine.read_slots(node)
    for key in pairs(slots and keys or {}) do suspects[#suspects + 1] = { node = node, slots = slots, key = key } end

    local is_filled = type(node) == "table" and parent > 0 and filled[live:slot_name(parent, live.keys[number])]
    local last = is_filled and rawget(node, rawlen(node))
    if last and is_from_run(live, new, last) then
      suspects[#suspects + 1] = { node = last, slots = engine.read_slots(last), list = node }
    end
  end
  return suspects
end

---Finds a suspect that is still reachable and has not changed.
---@param suspects lob.Suspect[]
---@param live lob.Graph
---@return string? reason for a replay
function trial_tick.find_unchanged(suspects, live)
  for _, suspect in ipairs(suspects) do
    local node, key, list = suspect.node, suspect.key, suspect.list
    local now = live.numbers[node] and engine.read_slots(node)
    if now and key and engine.same(now[key], suspect.slots[key]) then
      return live:name(live.numbers[node], key) .. " changed"
    end
    local is_last = now and list and live.numbers[list] and rawequal(rawget(list, rawlen(list)), node)
    if is_last and not engine.differing_keys(now, suspect.slots) then
      return "what built " .. live:name(live.numbers[list]) .. " changed"
    end
  end
end

return trial_tick
