-- The three-way merge: applies the difference between the base and the new set-up to the live state. It changes the
-- scene as it goes, and may still raise a conflict; the host then restores a snapshot.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local Matching = engine.require("scene/reload/graph/matching")
local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local list_edits = engine.require("scene/reload/list_edits")
local StaleCheck = engine.require("scene/reload/stale_state")
local check_tween_edits = engine.require("scene/reload/tween_edits")
local tasks = engine.require("scene/api/tasks")
local kind, raise_conflict = engine.kind, Graph.raise_conflict

---A slot whose value differs between the base and the new set-up.
---@class lob.Edit
---@field number integer of its node, in the base
---@field key any
---@field old any
---@field new any
---@field is_code? true the node is a closure, and the values are hashes of its code

---@class lob.Merge
---@field realm lob.Realm the running one
---@field base lob.Graph the old set-up: its nodes are the live ones, and its slots are their values at that time
---@field new lob.Graph
---@field matching lob.Matching
---@field diff lob.CodeDiff
---@field edits lob.Edit[]
---@field job_nodes table<any, true> the tables that describe tasks and tweens; any edit to one is a conflict
---@field live lob.Graph the running scene, with the edits applied
local Merge = {}
Merge.__index = Merge

---Raises a conflict if set-up starts a different number of tasks and tweens, or the code of one has changed.
---@param new_realm lob.Realm
function Merge:compare_jobs(new_realm)
  local old_jobs, new_jobs = self.realm.jobs.started, new_realm.jobs.started
  if #old_jobs ~= #new_jobs then raise_conflict("set-up starts other tasks or tweens") end
  for i, job in ipairs(old_jobs) do
    local old, new = self.base.slots[self.base.numbers[job]], engine.read_slots(new_jobs[i])
    local label = tasks.label(new_jobs[i])
    if self.diff:differs(old.body or old.ease, new.body or new.ease) then raise_conflict(label .. " changed") end
    for _, part in next, { job, old.from, old.to } do self.job_nodes[part], self.base.labels[part] = true, label end
  end
end

---Also rewrites the new graph's slots in terms of base nodes, so that the two graphs' slots can be compared.
---@param new_realm lob.Realm
function Merge:match_nodes(new_realm)
  local roots = { { self.realm.jobs.started, new_realm.jobs.started } }
  for _, name in ipairs{ "globals", "lob", "camera", "modules", "strings", "streams" } do
    roots[#roots + 1] = { self.realm[name], new_realm[name] }
  end
  self.matching = Matching.of(self.base, self.new, roots)
  engine.replace(self.new.slots, self.matching.old_of)
end

---@param number integer
---@param new any
function Merge:find_edits_in(number, new)
  local old, edits = self.base.nodes[number], self.edits
  if kind(old) == "function" then
    local before, after = self.diff:prototype_of(old).code_hash, self.diff:prototype_of(new).code_hash
    if before ~= after then
      edits[#edits + 1] = { number = number, key = "code", old = before, new = after, is_code = true }
    end
    return
  end
  local old_slots, new_slots = self.base.slots[number], self.new.slots[self.new.numbers[new]]
  local keys = engine.differing_keys(old_slots, new_slots)
  if not keys then return end
  if self.job_nodes[old] or type(old) == "thread" or type(old) == "function" then
    raise_conflict(self.base:name(number) .. " changed")
  end
  for _, key in ipairs(keys) do
    edits[#edits + 1] = { number = number, key = key, old = old_slots[key], new = new_slots[key] }
  end
end

---@return integer[] removed the base nodes that have no new counterpart
function Merge:find_edits()
  local removed = {}
  for number, node in ipairs(self.base.nodes) do
    local new = self.matching.new_of[node]
    if new then
      self:find_edits_in(number, new)
    elseif self.base.keys[number] ~= "_ENV" then
      removed[#removed + 1] = number
    end
  end
  return removed
end

---The difference between the base and the live state, computed lazily for each node.
---@return table<integer, table<any, true>?> by node number, the keys that the run has changed; nil if none
function Merge:run_changes()
  local base, known = self.base, {}
  return setmetatable({}, {
    __index = function(_, number)
      if known[number] == nil then
        known[number] = false
        for _, key in ipairs(engine.differing_keys(base.slots[number], base:read(number)) or {}) do
          known[number] = known[number] or {}
          known[number][key] = true
        end
      end
      return known[number] or nil
    end,
  })
end

---Names the outermost removed node on the path to this one, stopping at a variable.
---@param number integer of a removed node
function Merge:raise_removal(number)
  local base, named = self.base, number
  while base.parents[number] > 0 and not self.matching.new_of[base.nodes[number]] do
    named = number
    if kind(base.nodes[number]) == "upvalue" then break end
    number = base.parents[number]
  end
  raise_conflict(base:name(named) .. " was removed or renamed")
end

---Raises a conflict if the edit changes a slot that the run has changed too, or removes an object's member.
---@param run_changes table<integer, table<any, true>?>
function Merge:check_conflicts(run_changes)
  for _, edit in ipairs(self.edits) do
    local keys = not edit.is_code and run_changes[edit.number]
    if Graph.is_member(self.base.nodes[edit.number], edit.key) then
      if edit.old ~= nil then raise_conflict(self.base:name(self.base.numbers[edit.old]) .. " was removed") end
    elseif keys and keys[edit.key] then
      local what = edit.new == nil and " was removed or renamed" or " changed"
      raise_conflict(self.base:name(edit.number, edit.key) .. what)
    end
  end
end

---New members are adopted in order of creation (the order of `pairs`), so a link is adopted after its bodies.
function Merge:apply_edits()
  local base, joining = self.base, {}
  for _, edit in ipairs(self.edits) do
    if Graph.is_member(base.nodes[edit.number], edit.key) then
      joining[edit.new] = edit.number
    elseif not edit.is_code and not base:write(edit.number, edit.key, edit.new) then
      raise_conflict(base:name(edit.number, edit.key) .. " changed")
    end
  end
  for member, number in pairs(joining) do
    if not pcall(engine.adopt, base.nodes[number], member, self.matching.old_of) then
      raise_conflict(base:name(number) .. " has a new " .. kind(member))
    end
  end
end

---Makes the new closures share the live upvalues.
function Merge:join_upvalues()
  local base = self.base
  for number, node in ipairs(self.new.nodes) do
    if type(node) == "function" and kind(node) == "function" then
      local own_upvalues = engine.read_slots(node)
      for name, upvalue in next, self.new.slots[number] do
        local old = base.numbers[upvalue]
        if old then engine.join_upvalue(node, own_upvalues[name], base.nodes[base.parents[old]], upvalue) end
      end
    end
  end
end

---Of two matched Lua closures the new one survives, since it has the new code. Of any other matched nodes the live one
---survives. An edited immutable value gives way to its successor.
---@return table<any, any> the survivor, by the value that it replaces
function Merge:replacements()
  local replacements, old_of = {}, self.matching.old_of
  for new, old in next, old_of do
    if kind(new) == "function" then replacements[old] = new else replacements[new] = old end
    -- The new table is discarded. Its finalizer must not run, as it would act on the live upvalues.
    if type(new) == "table" then debug.setmetatable(new, nil) end
  end
  for old, new in next, self.matching.edited_values do replacements[old] = new and (old_of[new] or new) or nil end
  return replacements
end

---@param replacements table<any, any>
function Merge:replace_in_scene(replacements)
  local live = Graph.scan(self.realm, replacements)
  for _, number in ipairs(live.referrers) do
    for key, value in next, live:read(number) do
      local new_key, new_value = replacements[key], replacements[value]
      if new_key then live:write(number, key, nil) end
      if (new_key or new_value) and not live:write(number, new_key or key, new_value or value) then
        raise_conflict(live:name(number, key) .. " changed")
      end
    end
  end
  self.live = live
end

---Makes the new graph refer to the surviving nodes, so that it can be the base of the next merge.
---@param replacements table<any, any>
function Merge:rebase(replacements)
  local new, numbers = self.new, {}
  engine.replace(new.slots, replacements)
  engine.replace({ new.nodes, new.keys, new.labels }, replacements)
  for number, node in ipairs(new.nodes) do numbers[node] = number end
  new.numbers = numbers
end

---An edit to a node that the run no longer reaches would have no effect, so it is a conflict. The exception is a list
---entry, when the same field is edited in an entry still reached: one coin has been collected, and all coins grow.
---@param entry_of table<integer, integer>
function Merge:check_edits_reachable(entry_of)
  local base, reached = self.base, {}
  for _, edit in ipairs(self.edits) do
    local list = base.parents[entry_of[edit.number]]
    if list and self.live.numbers[base.nodes[edit.number]] then
      reached[list] = reached[list] or {}
      reached[list][edit.key] = true
    end
  end
  for _, edit in ipairs(self.edits) do
    local siblings = reached[base.parents[entry_of[edit.number]]] or {}
    if not edit.is_code and not self.live.numbers[base.nodes[edit.number]] and not siblings[edit.key] then
      raise_conflict(base:name(edit.number, edit.key) .. " changed")
    end
  end
end

---Raises a conflict if the live state still refers to a removed node, or to a closure whose code was edited. Replaces
---the closures whose code has only moved to other lines.
---@param removed integer[]
function Merge:check_old_references(removed)
  local relocated = self.diff:check_run_closures(self.live, self.new)
  for _, number in ipairs(removed) do
    if self.live.numbers[self.base.nodes[number]] then self:raise_removal(number) end
  end
  if next(relocated) then self:replace_in_scene(relocated) end
end

---Raises a conflict (a table with a `reason`) if the state cannot be kept.
---@param realm lob.Realm running
---@param base lob.Graph the record of its set-up
---@param new_realm lob.Realm just set up
---@return lob.Graph base for the next save
---@return lob.StaleCheck? check to repeat after a trial tick, if it has found stale state
return function(realm, base, new_realm)
  local new = Graph.record(new_realm)
  local diff = CodeDiff.compare(base, new)
  local merge = { realm = realm, base = base, new = new, diff = diff, edits = {}, job_nodes = {} }
  setmetatable(merge, Merge)
  merge:compare_jobs(new_realm)
  check_tween_edits(merge.diff, realm.jobs)
  merge:match_nodes(new_realm)

  local removed, run_changes, entry_of = merge:find_edits(), merge:run_changes(), list_edits.enclosing_entries(base)
  for _, number in ipairs(removed) do
    if run_changes[number] then merge:raise_removal(number) end
  end
  merge:check_conflicts(run_changes)
  local shifted = list_edits.check(base, merge.edits, entry_of, run_changes)

  merge:apply_edits()
  merge:join_upvalues()
  local replacements = merge:replacements()
  merge:replace_in_scene(replacements)
  merge:rebase(replacements)

  merge:check_edits_reachable(entry_of)
  local stale_check = StaleCheck.of(merge, shifted, entry_of)
  local is_stale = stale_check:find(merge.live) ~= nil
  merge:check_old_references(removed)
  return new, is_stale and stale_check or nil
end
