-- Searches the live state for *stale* values: results of the old code that the new code would have made differently.
-- The merge cannot see them, because the run made them and neither set-up did.
--
-- The functions that the edit affects are summarised (summary.lua), before and after. A slot is suspect if a store that
-- differs may have filled it, and stale if the next tick leaves it so. Which slots a store has filled is a guess: by
-- the value (constants.lua), by the fields around it (constructors.lua), or by its container's name (builders.lua).

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local Constants = engine.require("scene/reload/stale/constants")
local Constructors = engine.require("scene/reload/stale/constructors")
local Past = engine.require("scene/reload/stale/past")
local Scope = engine.require("scene/reload/stale/scope")
local Summary = engine.require("scene/reload/stale/summary")
local find_builders = engine.require("scene/reload/stale/builders")
local find_edited_tweens = engine.require("scene/reload/stale/tweens")
local folding = engine.require("scene/reload/stale/folding")

local METATABLE = engine.metatable_key()

---A value that cannot be predicted, and so is stale only if a tick leaves it as it was.
---@class lob.Suspect
---@field node table|userdata
---@field slots table as they were before the tick
---@field key? string the suspect slot; nil if the whole node is suspect
---@field list? table with no key: a list that edited code fills, of which the node is the last entry

---@class lob.Finding
---@field number integer
---@field key any
---@field format? string see `Conflicts:add_slot`
---@field repair? { value: any } what the slot should hold, if that is known

---@class lob.StaleCheck
---@field merge lob.Merge
---@field scope lob.Scope
---@field constants lob.Constants
---@field constructors lob.Constructors
---@field builders lob.Builders
---@field class_fields table<table, table<string, any>> by metatable, fields that the edit adds to set-up's instances
---@field edited_tweens lob.TweenJob[]
---@field past lob.Past
---@field save_serial integer objects with a lower serial were made before this save's trial tick
---@field suspects lob.Suspect[]
---@field findings lob.Finding[] from before the trial tick
local StaleCheck = {}
StaleCheck.__index = StaleCheck

---Summarises the functions that the edit has changed, those that read what it has changed, and those that they pass it
---to. `lob.init` is left out if only set-up calls it.
---@param scope lob.Scope
---@return lob.Summary[]
local function summarise(scope)
  local code, names = scope.merge.code, {}
  local program, changed = code[scope.side], scope.side == "old" and code.removed or code.added
  for name in next, scope.edited do names[name] = true end
  for old, new in next, scope.merge.renames do names[old] = names[new] or names[old] end
  local queue, parameters, summaries = program:prototypes_using(names), {}, {}
  table.move(changed, 1, #changed, #queue + 1, queue)
  for _, prototype in ipairs(queue) do
    summaries[prototype] = Summary.of(prototype, scope, parameters[prototype] or {})
    for _, call in ipairs(summaries[prototype].calls) do
      for n, argument in ipairs(call.arguments) do
        for _, callee in ipairs(argument.is_edited and program.named[call.name] or {}) do
          parameters[callee] = parameters[callee] or {}
          if not parameters[callee][n] then parameters[callee][n], queue[#queue + 1] = true, callee end
        end
      end
    end
  end
  local result, init = {}, program.graph.slots[program.graph.numbers[scope.merge.realm.lob]].init
  for _, prototype in ipairs(program.prototypes) do
    if prototype ~= program.of_closure[init] or program:mentions("init") then
      result[#result + 1] = summaries[prototype]
    end
  end
  return result
end

---@param merge lob.Merge
---@return table<table, table<string, any>>
local function class_fields(merge)
  local fields = {}
  for _, edit in ipairs(merge.edits) do
    local class = merge.base.slots[edit.number][METATABLE]
    if class and edit.old == nil and type(edit.key) == "string" and type(edit.new) ~= "function" then
      fields[class] = fields[class] or {}
      fields[class][edit.key] = edit.new
    end
  end
  return fields
end

---@param merge lob.Merge
---@param reads_code boolean if not, it finds nothing that only the code can tell
---@return lob.StaleCheck
function StaleCheck.of(merge, reads_code)
  local scope, new_scope = Scope.of(merge)
  local old, new = reads_code and summarise(scope) or {}, reads_code and summarise(new_scope) or {}
  return setmetatable({
    merge = merge, scope = scope, constants = Constants.compare(scope, old, new),
    constructors = Constructors.compare(scope, old, new), builders = find_builders(old, new),
    class_fields = class_fields(merge), edited_tweens = find_edited_tweens(merge, old, new),
    past = Past.of(scope, new_scope), suspects = {},
  }, StaleCheck)
end

---Whether it is a table or object that a tick made before this save.
---@param live lob.Graph
---@param value any
---@return boolean
function StaleCheck:is_from_run(live, value)
  return live.numbers[value] ~= nil and not self.merge.new:recorded(value) and engine.serial(value) < self.save_serial
    and (type(value) == "table" or Graph.is_object(value))
end

---@param live lob.Graph
function StaleCheck:find_suspects(live)
  local suspects, is_in_list, fills = self.suspects, {}, self.builders.fills
  for number, node in ipairs((self.constructors.edits[1] or next(fills)) and live.nodes or {}) do
    local parent, is_made = live.parents[number], self:is_from_run(live, node)
    local is_entry = type(live.nodes[parent]) ~= "function" and type(live.keys[number]) ~= "string"
      and engine.kind(live.nodes[parent]) ~= "upvalue"
    is_in_list[number] = is_made and (is_entry or is_in_list[parent])
    local keys = is_made and self.constructors:changed_fields(node, is_in_list[number])
    if keys and next(keys) then
      local slots = engine.read_slots(node)
      for key in pairs(keys) do suspects[#suspects + 1] = { node = node, slots = slots, key = key } end
    end

    local is_filled = type(node) == "table" and parent > 0 and fills[live:slot_name(parent, live.keys[number])]
    local last = is_filled and rawget(node, rawlen(node))
    if last and self:is_from_run(live, last) then
      suspects[#suspects + 1] = { node = last, slots = engine.read_slots(last), list = node }
    end
  end
end

---@param live lob.Graph
---@param findings lob.Finding[]
function StaleCheck:find_unchanged_suspects(live, findings)
  for _, suspect in ipairs(self.suspects) do
    local node, key, list = suspect.node, suspect.key, suspect.list
    local now = live.numbers[node] and engine.read_slots(node)
    if now and key and engine.same(now[key], suspect.slots[key]) then
      findings[#findings + 1] = { number = live.numbers[node], key = key }
    end
    local is_last = now and list and live.numbers[list] and rawequal(rawget(list, rawlen(list)), node)
    if is_last and not engine.differing_keys(now, suspect.slots) then
      findings[#findings + 1] = { number = live.numbers[list], format = "what built %s changed" }
    end
  end
end

---@param value any
---@return { value: any }? a repair, unless the value is unknown, or is a table that each slot needs its own copy of
local function repair_to(value)
  return folding.is_foldable(value) and { value = value } or nil
end

---@param live lob.Graph
---@param number integer of a table that the run made
---@param findings lob.Finding[]
function StaleCheck:find_in_fields(live, number, findings)
  local instance, is_reported = live.nodes[number], {}
  local function report(name, is_new, value)
    if is_reported[name] then return end
    is_reported[name] = true
    local format, repair = is_new and "%s is new" or "%s was removed", is_new and repair_to(value) or not is_new and {}
    findings[#findings + 1] = { number = number, key = name, format = format, repair = repair or nil }
  end
  for name, value in pairs(self.class_fields[debug.getmetatable(instance)] or {}) do
    if rawget(instance, name) == nil then report(name, true, value) end
  end
  self.constructors:check_fields(instance, report)
end

---Whether a builder's store may have put the value there: a table that it makes, or an object with members.
---@param live lob.Graph
---@param origin? "table"|"call"
---@param value any
---@return boolean
function StaleCheck:is_built(live, origin, value)
  if not origin or not self:is_from_run(live, value) then return false end
  return origin == "table" or Graph.is_object(value) and engine.read_slots(value)[1] ~= nil
end

---@param live lob.Graph
---@param number integer
---@param key any
---@param value any the slot's value, which the run has stored
---@return lob.Finding?
function StaleCheck:check_slot(live, number, key, value)
  local node, name, vanished = live.nodes[number], live:slot_name(number, key), self.constants.vanished
  if self.merge.new:recorded(node) and self:is_built(live, self.builders.resets[name], value) then
    return { number = number, key = key, format = "what built %s changed" }
  end
  local is_outdated, successor = self.constants:check(self.scope:name_of(name), value)
  if is_outdated or vanished[value] and not Graph.is_object(node) then
    return { number = number, key = key, repair = repair_to(successor) }
  end
  if type(node) == "table" and type(key) == "string" and vanished[key] then
    return { number = number, key = key, format = "%s was removed or renamed" }
  end
end

---Checks the slots of one node, except those that still hold the value that set-up gave them.
---@param live lob.Graph
---@param number integer
---@param findings lob.Finding[]
function StaleCheck:find_in_slots(live, number, findings)
  local node, new, vanished = live.nodes[number], self.merge.new, self.constants.vanished
  local outdated, resets, renames = self.constants.outdated, self.builders.resets, self.merge.renames
  local is_table, from_set_up = type(node) == "table", new:recorded(node)
  local suspects
  for key, value in next, is_table and node or live:read(number) do
    local is_suspect = not is_table or vanished[value] or vanished[key] or outdated[renames[key] or key] or resets[key]
    if is_suspect and not (from_set_up and engine.same(from_set_up[key], value)) then
      suspects = suspects or {}
      suspects[key] = value
    end
  end
  if not suspects then return end
  for key, value in pairs(suspects) do findings[#findings + 1] = self:check_slot(live, number, key, value) end
end

---@param live lob.Graph
---@return lob.Finding[]
function StaleCheck:find(live)
  local findings, constants = {}, self.constants
  local seeks_fields = self.constructors.edits[1] or next(self.class_fields)
  local seeks_values = next(constants.vanished) or next(constants.outdated) or next(self.builders.resets)
  for number, node in ipairs((seeks_fields or seeks_values) and live.nodes or {}) do
    if seeks_fields and type(node) == "table" and not self.merge.new:recorded(node) then
      self:find_in_fields(live, number, findings)
    end
    if seeks_values and type(node) ~= "function" then self:find_in_slots(live, number, findings) end
  end
  self:find_unchanged_suspects(live, findings)
  return findings
end

---Looks at the state that the merge has left.
---@param live lob.Graph
---@return boolean whether any of it seems stale
function StaleCheck:begin(live)
  for _, tween in ipairs(self.edited_tweens) do self.merge.conflicts:add_slot(live, live.numbers[tween]) end
  self.save_serial = engine.serial({})
  self:find_suspects(live)
  self.findings = self:find(live)
  return self.findings[1] ~= nil
end

---Adds what is stale to the merge's conflicts.
---@param live? lob.Graph the state after a trial tick; by default, the one that the merge has left
function StaleCheck:report(live)
  for _, finding in ipairs(live and self:find(live) or self.findings) do
    self.merge.conflicts:add_slot(live or self.merge.live, finding.number, finding.key, finding.format)
  end
end

---Gives each stale slot the value that the new code would have, where that is known.
function StaleCheck:repair()
  for _, finding in ipairs(self.findings) do
    if finding.repair then self.merge.live:write(finding.number, finding.key, finding.repair.value) end
  end
end

return StaleCheck
