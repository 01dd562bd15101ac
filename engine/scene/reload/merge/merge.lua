-- The three-way merge: applies the difference between the base and the new set-up to the live state. Where the run has
-- changed the same thing, the edit wins and the conflict is noted.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local Matching = engine.require("scene/reload/matching/matching")
local StaleCheck = engine.require("scene/reload/stale/stale_state")
local bulk = engine.require("scene/reload/graph/bulk")
local check_guesses = engine.require("scene/reload/merge/guesses")
local is_foldable = engine.require("scene/reload/stale/folding").is_foldable
local jobs = engine.require("scene/reload/merge/jobs")
local lists = engine.require("scene/reload/merge/lists")
local merge_tile_maps = engine.require("scene/reload/merge/tile_maps")
local names = engine.require("scene/reload/merge/names")
local relink_top_level = engine.require("scene/reload/merge/top_level")
local removals = engine.require("scene/reload/merge/removals")
local renew_closures = engine.require("scene/reload/merge/closures")

local NONE = {}

---A slot whose value differs between the base and the new set-up.
---@class lob.Edit
---@field number integer of its node, in the base
---@field key any
---@field old any
---@field new any
---@field is_applied? true it is part of a move, or of the merge of a list or a tile map

---@class lob.Merge
---@field realm lob.Realm the running one
---@field conflicts lob.Conflicts
---@field has_new_draws boolean the new set-up leaves the random generator in another state than the old did
---@field base lob.Graph the old set-up: its nodes are the live ones, and its slots are their values at that time
---@field new lob.Graph
---@field live lob.Graph the running scene, with the edits applied
---@field entry_of table<integer, integer> the base's `enclosing_entries`
---@field code lob.CodeDiff
---@field matching lob.Matching
---@field discarded_bulk table<table, integer> see `bulk.carry_over`
---@field renames table<string, string> those that the state or the code confirms
---@field retired table<string, string|false> see `names.retired`
---@field is_list table<integer, true> the numbers in `matching.lists`
---@field edits lob.Edit[]
---@field superseded table<any, any> live nodes that cannot take their edits, and the new ones that replace them
---@field stand_ins table<table, table> lists that the run has dropped, and the copies that took their edits
---@field known_changes table<integer, table<any, true>|false> see `run_changes`
local Merge = {}
Merge.__index = Merge

---Also rewrites the new graph's slots in terms of base nodes, so that the two graphs' slots can be compared.
---@param new_realm lob.Realm
function Merge:match_nodes(new_realm)
  local roots = {}
  for _, name in ipairs{ "globals", "lob", "camera", "modules", "strings", "streams" } do
    roots[#roots + 1] = { self.realm[name], new_realm[name] }
  end
  local started = { self.realm.jobs.started, new_realm.jobs.started }
  self.matching = Matching.of(self.code, roots, started)
  local keeps_bulk = bulk.is_unedited(self.matching)
  if not keeps_bulk then
    bulk.unpack(self.base)
    bulk.unpack(self.new)
    self.matching = Matching.of(self.code, roots, started)
  end
  engine.replace(self.new.slots, self.matching.old_of)
  self.discarded_bulk = keeps_bulk and bulk.carry_over(self.base, self.new, self.matching.edited_values) or {}
  self.entry_of = self.base:enclosing_entries()
  self.code.new.stand_ins = self.matching.new_of
  self.renames = self.code:evident_renames()
  for old, new in next, self.matching.moved_names do self.renames[old] = old ~= new and new or self.renames[old] end
  for _, number in ipairs(self.matching.lists) do self.is_list[number] = true end
end

---@param number integer of a matched base node
---@return table
function Merge:new_slots(number)
  return self.new.slots[self.new.numbers[self.matching.new_of[self.base.nodes[number]]]]
end

---@param number integer
---@return table<any, true>? the keys whose values the run has changed; nil if none
function Merge:run_changes(number)
  if self.known_changes[number] == nil then
    self.known_changes[number] = engine.differing_keys(self.base.slots[number], self.base:read(number)) or false
  end
  return self.known_changes[number] or nil
end

---Lets the node's new counterpart take its place, as the new set-up made it.
---@param old any
function Merge:supersede(old)
  local new = self.matching.new_of[old]
  if new then self.superseded[old], self.matching.old_of[new] = new, nil end
end

---A function that now has another variable of the same name leaves the running one behind.
---@param number integer of a matched closure
function Merge:check_variables(number)
  local new_slots = self:new_slots(number)
  for name, old in pairs(self.base.slots[number]) do
    local is_split = new_slots[name] and not self.base.numbers[new_slots[name]] and name ~= "_ENV"
    if is_split and self:run_changes(self.base.numbers[old]) then self.conflicts:add(name .. " changed") end
  end
end

---Closures have no edits: the new one always replaces the old.
function Merge:find_edits()
  for number, node in ipairs(self.base.nodes) do
    if self.matching.new_of[node] and Graph.is_closure(node) then
      self:check_variables(number)
    elseif self.matching.new_of[node] then
      local old_slots, new_slots = self.base.slots[number], self:new_slots(number)
      for key in pairs(engine.differing_keys(old_slots, new_slots) or NONE) do
        local is_entry = self.is_list[number] and math.type(key) == "integer" and key >= 1
        self.edits[#self.edits + 1] =
          { number = number, key = key, old = old_slots[key], new = new_slots[key], is_applied = is_entry or nil }
      end
    end
  end
end

---Whether the run has changed the slot, or the table in it that the edit swaps for a fresh one. Entries are left to
---lists.lua.
---@param edit lob.Edit
---@return boolean
function Merge:conflicts_with_run(edit)
  local number, key = edit.number, edit.key
  if self.base:is_entry(number, key) then return false end
  local changes, held = self:run_changes(number), type(edit.old) == "table" and self.base.numbers[edit.old]
  if changes and changes[key] then return edit.new ~= nil or not removals.is_deleted(self, number, key) end
  return held and self.new.numbers[edit.new] and self:run_changes(held) ~= nil or false
end

---A coroutine's calls and a C function's values cannot be edited.
---@param node any
---@return boolean
local function is_fixed(node)
  return type(node) == "thread" or type(node) == "function"
end

---An object may refuse a value until another is in place, as a hinge does a `min` above its old `max`. So what it
---refuses is tried again, for as long as that helps.
---@param edits lob.Edit[]
function Merge:apply(edits)
  local base, refused = self.base, {}
  for _, edit in ipairs(edits) do
    if is_fixed(base.nodes[edit.number]) or not base:write(edit.number, edit.key, edit.new) then
      refused[#refused + 1] = edit
    end
  end
  if #refused < #edits then return self:apply(refused) end
  for _, edit in ipairs(refused) do
    local node = base.nodes[edit.number]
    if is_fixed(node) or self.is_list[edit.number] or self:run_changes(edit.number) then
      self.conflicts:add_slot(base, edit.number, edit.key)
    end
    if not self.is_list[edit.number] then self:supersede(node) end
  end
end

---If set-up now draws other random numbers, all that it draws after the edit starts differently. That is not what the
---user changed, so the run keeps its numbers and vectors.
function Merge:apply_edits()
  local edits, pending = self.edits, {}
  self.edits = {}
  for _, edit in ipairs(edits) do
    local is_pending = not edit.is_applied and not self.superseded[self.base.nodes[edit.number]]
    local is_conflict = is_pending and self:conflicts_with_run(edit)
    local run_wins = is_conflict and self.has_new_draws and is_foldable(edit.old) and is_foldable(edit.new)
    if run_wins then self.conflicts:add("set-up's random numbers changed") else table.insert(self.edits, edit) end
    if is_conflict then self.conflicts:add_slot(self.base, edit.number, edit.key) end
    if is_conflict and edit.new == nil then self.conflicts.loses_state = true end
    if is_pending and not run_wins then table.insert(pending, edit) end
  end
  lists.check_plain_entries(self, pending)
  self:apply(pending)
end

---Makes the new closures share the live upvalues.
function Merge:join_upvalues()
  local base = self.base
  for number, node in ipairs(self.new.nodes) do
    if Graph.is_closure(node) then
      local own_upvalues = engine.read_slots(node)
      for name, upvalue in next, self.new.slots[number] do
        local old = base.numbers[upvalue]
        if old then engine.join_upvalue(node, own_upvalues[name], base.nodes[base.parents[old]], upvalue) end
      end
    end
  end
end

---Of two matched Lua closures the new one survives, since it has the new code. Of any other matched nodes the live one
---survives, unless it is superseded. An edited immutable value gives way to its successor.
---@return table<any, any> the survivor, by the value that it replaces
function Merge:replacements()
  local replacements, old_of = {}, self.matching.old_of
  for new, old in next, old_of do
    if Graph.is_closure(new) then replacements[old] = new else replacements[new] = old end
    -- The new table is discarded. Its finalizer must not run, as it would act on the live upvalues.
    if type(new) == "table" then debug.setmetatable(new, nil) end
  end
  for old, new in next, self.superseded do replacements[old] = new end
  for old, new in next, self.matching.edited_values do replacements[old] = new and (old_of[new] or new) or nil end
  return replacements
end

---@param list any a slot's value
---@param replacements table<any, any>
---@return table? list with its entries replaced, if an object's getter made it and any has a replacement
local function with_replaced_entries(list, replacements)
  local is_changed = false
  for i, entry in ipairs(engine.is_field_table(list) and list or {}) do
    list[i], is_changed = replacements[entry] or entry, is_changed or replacements[entry] ~= nil
  end
  return is_changed and list or nil
end

---Also makes `live` the graph of the scene as it then is.
---@param replacements table<any, any>
function Merge:replace_in_scene(replacements)
  local live = Graph.scan(self.realm, replacements, self.base)
  for _, number in ipairs(live.referrers) do
    local slots = live:read(number)
    local has_left_world = Graph.is_object(live.nodes[number]) and slots.removed
    for key, value in next, slots do
      local new_key, new_value = replacements[key], replacements[value] or with_replaced_entries(value, replacements)
      if new_key then live:write(number, key, nil) end
      local is_refused = (new_key or new_value) and not live:write(number, new_key or key, new_value or value)
      if is_refused and not has_left_world then self.conflicts:add_slot(live, number, key) end
    end
  end
  self.live = live
end

---Makes the new graph refer to the surviving nodes, so that it can be the base of the next merge.
---@param replacements table<any, any>
function Merge:rebase(replacements)
  local new, numbers = self.new, {}
  engine.replace(new.slots, replacements)
  bulk.rebase(new, replacements)
  engine.replace({ new.nodes, new.keys, new.labels }, replacements)
  for number, node in ipairs(new.nodes) do numbers[node] = number end
  new.numbers = numbers
end

---@param realm lob.Realm running
---@param base lob.Graph the record of its set-up
---@param new_realm lob.Realm just set up
---@param conflicts lob.Conflicts
---@param has_new_draws boolean
---@param seeks_stale boolean
---@return lob.Graph base for the next save
---@return lob.StaleCheck? check nil if nothing seems stale
return function(realm, base, new_realm, conflicts, has_new_draws, seeks_stale)
  local new = Graph.record(new_realm, base)
  local merge = setmetatable({
    realm = realm, conflicts = conflicts, base = base, new = new, code = CodeDiff.compare(base, new), is_list = {},
    edits = {}, superseded = {}, stand_ins = {}, known_changes = {}, has_new_draws = has_new_draws,
  }, Merge)
  merge:match_nodes(new_realm)
  check_guesses(merge)
  names.apply_moves(merge)
  merge.known_changes = {} -- the moves have changed the base
  merge:find_edits()
  local joining_jobs, kept_jobs = jobs.merge(merge)
  local removed = removals.find(merge)

  lists.supersede_movers(merge)
  merge_tile_maps(merge)
  merge:apply_edits()
  lists.merge(merge)
  merge:join_upvalues()
  local replacements = merge:replacements()
  merge:replace_in_scene(replacements)
  if lists.merge_into_copies(merge) then merge:replace_in_scene(replacements) end
  relink_top_level(merge, new_realm, replacements)
  merge:rebase(replacements)
  jobs.start(joining_jobs)

  merge.retired = names.retired(merge)
  local stale_check = StaleCheck.of(merge, seeks_stale)
  local renewed, has_resumed = renew_closures(merge, stale_check.past)
  jobs.check_code(merge, stale_check.past, kept_jobs)
  local has_renamed = names.apply_to_run(merge, stale_check.constructors)
  if next(renewed) or has_resumed or has_renamed then merge:replace_in_scene(renewed) end
  removals.check_reach(merge, removed)
  local seems_stale = stale_check:begin(merge.live)
  bulk.pack(new)
  return new, seems_stale and stale_check or nil
end
