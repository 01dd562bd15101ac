-- Carries the difference between two set-ups into the running scene. It changes the scene as it goes, and may still
-- end in a replay: the host then restores a snapshot.

---@type lob.Engine
local engine = ...

local Graph, Pairing = engine.require("scene/reload/graph/graph"), engine.require("scene/reload/graph/matching")
local Code, lists = engine.require("scene/reload/bytecode/code_diff"), engine.require("scene/reload/list_edits")
local Remains, check_tweens = engine.require("scene/reload/stale_state"), engine.require("scene/reload/tween_edits")
local tasks = engine.require("scene/api/tasks")
local kind, replay = engine.kind, Graph.replay

---A slot that the two set-ups fill differently.
---@class lob.Edit
---@field number integer of its node, in the base
---@field key any
---@field old any
---@field new any
---@field is_code? true the node is a closure, and the values are hashes of its code

---@class lob.Merge
---@field realm lob.Realm the running one
---@field base lob.Graph the old set-up, whose nodes are the running ones
---@field new lob.Graph
---@field pairing lob.Pairing
---@field code lob.Code
---@field edits lob.Edit[]
---@field rigid table<any, true> what describes a task or tween, and takes no edit
---@field survey lob.Graph the running scene, with the edits made
local Merge = {}
Merge.__index = Merge

---@param fresh lob.Realm
function Merge:compare_jobs(fresh)
  local old_jobs, new_jobs = self.realm.jobs.started, fresh.jobs.started
  if #old_jobs ~= #new_jobs then replay("set-up starts other tasks or tweens") end
  for i, job in ipairs(old_jobs) do
    local old, new = self.base.slots[self.base.numbers[job]], engine.slots(new_jobs[i])
    local title = tasks.title(new_jobs[i])
    if self.code:differs(old.body or old.ease, new.body or new.ease) then replay(title .. " changed") end
    for _, part in next, { job, old.from, old.to } do self.rigid[part], self.base.titles[part] = true, title end
  end
end

---@param fresh lob.Realm
function Merge:pair(fresh)
  local roots = { { self.realm.jobs.started, fresh.jobs.started } }
  for _, name in ipairs{ "globals", "lob", "camera", "modules", "strings", "streams" } do
    roots[#roots + 1] = { self.realm[name], fresh[name] }
  end
  self.pairing = Pairing.of(self.base, self.new, roots)
  engine.replace(self.new.slots, self.pairing.old_of)
end

---@param number integer
---@param new any
function Merge:find_edits_in(number, new)
  local old, edits = self.base.nodes[number], self.edits
  if kind(old) == "function" then
    local before, after = self.code:prototype_of(old).code, self.code:prototype_of(new).code
    if before ~= after then
      edits[#edits + 1] = { number = number, key = "code", old = before, new = after, is_code = true }
    end
    return
  end
  local old_slots, new_slots = self.base.slots[number], self.new.slots[self.new.numbers[new]]
  local keys = engine.differences(old_slots, new_slots)
  if not keys then return end
  if self.rigid[old] or type(old) == "thread" or type(old) == "function" then
    replay(self.base:name(number) .. " changed")
  end
  for _, key in ipairs(keys) do
    edits[#edits + 1] = { number = number, key = key, old = old_slots[key], new = new_slots[key] }
  end
end

---@return integer[] dropped the old nodes that nothing new stands for
function Merge:find_edits()
  local dropped = {}
  for number, node in ipairs(self.base.nodes) do
    local new = self.pairing.new_of[node]
    if new then
      self:find_edits_in(number, new)
    elseif self.base.keys[number] ~= "_ENV" then
      dropped[#dropped + 1] = number
    end
  end
  return dropped
end

---Says which nodes the run has changed, looking at each only when asked.
---@return table<integer, table<any, true>?> the keys at which it has, by the node's number
function Merge:changes()
  local base, known = self.base, {}
  return setmetatable({}, {
    __index = function(_, number)
      if known[number] == nil then
        known[number] = false
        for _, key in ipairs(engine.differences(base.slots[number], base:read(number)) or {}) do
          known[number] = known[number] or {}
          known[number][key] = true
        end
      end
      return known[number] or nil
    end,
  })
end

---@param number integer of a dropped node
function Merge:refuse_drop(number)
  local base, named = self.base, number
  while base.parents[number] > 0 and not self.pairing.new_of[base.nodes[number]] do
    named = number
    if kind(base.nodes[number]) == "cell" then break end
    number = base.parents[number]
  end
  replay(base:name(named) .. " was removed or renamed")
end

---@param changes table<integer, table<any, true>?>
function Merge:check_edits(changes)
  for _, edit in ipairs(self.edits) do
    local keys = not edit.is_code and changes[edit.number]
    if Graph.is_member(self.base.nodes[edit.number], edit.key) then
      if edit.old ~= nil then replay(self.base:name(self.base.numbers[edit.old]) .. " was removed") end
    elseif keys and keys[edit.key] then
      replay(self.base:name(edit.number, edit.key) .. (edit.new == nil and " was removed or renamed" or " changed"))
    end
  end
end

---Members join in the order in which they were made, so each finds there the ones that it refers to.
function Merge:apply_edits()
  local base, joining = self.base, {}
  for _, edit in ipairs(self.edits) do
    if Graph.is_member(base.nodes[edit.number], edit.key) then
      joining[edit.new] = edit.number
    elseif not edit.is_code and not base:write(edit.number, edit.key, edit.new) then
      replay(base:name(edit.number, edit.key) .. " changed")
    end
  end
  for member, number in pairs(joining) do
    if not pcall(engine.adopt, base.nodes[number], member, self.pairing.old_of) then
      replay(base:name(number) .. " has a new " .. kind(member))
    end
  end
end

---Makes the new closures use the running variables.
function Merge:join_cells()
  local base = self.base
  for number, node in ipairs(self.new.nodes) do
    if type(node) == "function" and kind(node) == "function" then
      local own_cells = engine.slots(node)
      for name, cell in next, self.new.slots[number] do
        local old = base.numbers[cell]
        if old then engine.join(node, own_cells[name], base.nodes[base.parents[old]], cell) end
      end
    end
  end
end

---Of two paired closures the new one goes on. Of any other two nodes the old one does.
---@return table<any, any> what takes the place of each that does not
function Merge:replacements()
  local replacements, old_of = {}, self.pairing.old_of
  for new, old in next, old_of do
    if kind(new) == "function" then replacements[old] = new else replacements[new] = old end
    -- A finalizer would act on the running variables, for an object that was never part of the run.
    if type(new) == "table" then debug.setmetatable(new, nil) end
  end
  for old, new in next, self.pairing.revised do replacements[old] = new and (old_of[new] or new) or nil end
  return replacements
end

---@param replacements table<any, any>
function Merge:replace_in_scene(replacements)
  local survey = Graph.survey(self.realm, replacements)
  for _, number in ipairs(survey.stale) do
    for key, value in next, survey:read(number) do
      local new_key, new_value = replacements[key], replacements[value]
      if new_key then survey:write(number, key, nil) end
      if (new_key or new_value) and not survey:write(number, new_key or key, new_value or value) then
        replay(survey:name(number, key) .. " changed")
      end
    end
  end
  self.survey = survey
end

---Turns the record of the new set-up into one of the running nodes: the base for the next save.
---@param replacements table<any, any>
function Merge:rebase(replacements)
  local new, numbers = self.new, {}
  engine.replace(new.slots, replacements)
  engine.replace({ new.nodes, new.keys, new.titles }, replacements)
  for number, node in ipairs(new.nodes) do numbers[node] = number end
  new.numbers = numbers
end

---An edit to something that the run has let go of would never show, unless it is also made to the other entries of
---a list: one coin has been taken, and all of them grow.
---@param entries table<integer, integer>
function Merge:check_edits_show(entries)
  local base, shown = self.base, {}
  for _, edit in ipairs(self.edits) do
    local list = base.parents[entries[edit.number]]
    if list and self.survey.numbers[base.nodes[edit.number]] then
      shown[list] = shown[list] or {}
      shown[list][edit.key] = true
    end
  end
  for _, edit in ipairs(self.edits) do
    local siblings = shown[base.parents[entries[edit.number]]] or {}
    if not edit.is_code and not self.survey.numbers[base.nodes[edit.number]] and not siblings[edit.key] then
      replay(base:name(edit.number, edit.key) .. " changed")
    end
  end
end

---Replays if the run still holds what the edit dropped, or a closure of the old code.
---@param dropped integer[]
function Merge:check_held(dropped)
  local remade = self.code:check_strays(self.survey, self.new)
  for _, number in ipairs(dropped) do
    if self.survey.numbers[self.base.nodes[number]] then self:refuse_drop(number) end
  end
  if next(remade) then self:replace_in_scene(remade) end
end

---Raises a table with a `reason` if the state cannot be kept.
---@param realm lob.Realm running
---@param base lob.Graph the record of its set-up
---@param fresh lob.Realm just set up
---@return lob.Graph base for the next save
---@return lob.Remains? remains if the scene holds any
return function(realm, base, fresh)
  local new = Graph.record(fresh)
  local merge = { realm = realm, base = base, new = new, code = Code.compare(base, new), edits = {}, rigid = {} }
  setmetatable(merge, Merge)
  merge:compare_jobs(fresh)
  check_tweens(merge.code, realm.jobs)
  merge:pair(fresh)

  local dropped, changes, entries = merge:find_edits(), merge:changes(), lists.entries(base)
  for _, number in ipairs(dropped) do
    if changes[number] then merge:refuse_drop(number) end
  end
  merge:check_edits(changes)
  local shifted = lists.check(base, merge.edits, entries, changes)

  merge:apply_edits()
  merge:join_cells()
  local replacements = merge:replacements()
  merge:replace_in_scene(replacements)
  merge:rebase(replacements)

  merge:check_edits_show(entries)
  local remains = Remains.of(merge, shifted, entries)
  local has_remains = remains:find(merge.survey) ~= nil
  merge:check_held(dropped)
  return new, has_remains and remains or nil
end
