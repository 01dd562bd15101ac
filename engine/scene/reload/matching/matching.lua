-- Matches each node of the new set-up with its counterpart in the base. The surest evidence is used first:
--
--   1. Two matched nodes hold them under the same key, and they are alike.
--   2. The same, but one has been edited, or the key renamed.
--   3. A variable or field has gone from one place and appeared in another (moves.lua).
--   4. They are entries of two matched lists, and a diff pairs them (entries.lua).
--   5. They are keys of two matched tables, and were made in the same order.
--   6. Two matched objects refer to them, as a link does to its bodies.
--
-- Where the evidence allows another reading, the match is a *guess*. It is a conflict if the run changed the node.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local Entries = engine.require("scene/reload/matching/entries")
local bulk = engine.require("scene/reload/graph/bulk")
local find_moves = engine.require("scene/reload/matching/moves")
local kind, same, next, type = engine.kind, engine.same, next, type

---A variable or field that the edit has renamed, or put in another table.
---@class lob.Move
---@field number integer in the base
---@field key any
---@field new_number integer in the new graph
---@field new_key any

---@class lob.Matching
---@field base lob.Graph
---@field new lob.Graph
---@field code lob.CodeDiff
---@field old_of table<any, any> the base's counterpart of each new node, and of each unedited immutable value
---@field new_of table<any, any> the new counterpart of each base node
---@field edited_values table<userdata, userdata|false> each immutable value's successor, if all its uses agree on one
---@field lists integer[] the matched base nodes whose entries, old and new, are all nodes
---@field moves lob.Move[]
---@field moved table<any, table<any, true>> by node, old or new, the keys that a move starts or ends at
---@field moved_names table<string, string> the new name of each variable or field that has moved, perhaps the same
---@field guesses { number: integer, key: any }[] base nodes, or slots, whose counterparts are not sure
---@field code_hashes table<function, integer> of both set-ups' closures
---@field entries lob.Entries
---@field queues table<"matched"|"edited"|"renamed"|"lists"|"objects"|"keyed"|"references", lob.Queue> work that waits
local Matching = {}
Matching.__index = Matching

---@class lob.Queue
---@field [integer] any
---@field taken integer

---@param queue lob.Queue
---@return any
local function take(queue)
  if queue.taken == #queue then return nil end
  queue.taken = queue.taken + 1
  return queue[queue.taken]
end

---Notes what an immutable value, such as a vector, has become in one slot.
---@param old userdata
---@param new any
function Matching:match_values(old, new)
  local earlier = self.edited_values[old]
  if same(old, new) then
    self.old_of[new] = self.old_of[new] or old
    self.edited_values[old] = false
  else
    local agrees = type(new) == "userdata" and kind(new) == kind(old) and (earlier == nil or same(earlier, new))
    self.edited_values[old] = agrees and (earlier or new)
  end
end

---Does nothing if the two are of different kinds, or either is matched already.
---@param old any
---@param new any
function Matching:match(old, new)
  if not self.base.numbers[old] then
    if type(old) == "userdata" then self:match_values(old, new) end
  elseif self.new.numbers[new] and not self.new_of[old] and not self.old_of[new] and kind(old) == kind(new) then
    self.old_of[new], self.new_of[old] = old, new
    table.insert(self.queues.matched, old)
  end
end

---@param graph lob.Graph
---@param value any
---@return any equal for nodes that have the same plain values and the same code in them
function Matching:digest(graph, value)
  local slots = graph.slots[graph.numbers[value]]
  return self.code_hashes[value] or slots and engine.digest(slots, self.code_hashes) or value
end

---Matches the nodes in one slot. If they differ they wait, in case the slot now refers to something else. What is found
---only through a list need not wait for other names, which have all been matched by then.
---@param old any
---@param new any
---@param is_in_object boolean
function Matching:propose(old, new, is_in_object)
  local is_reference, is_taken = is_in_object and type(old) == "userdata", self.new_of[old] or self.old_of[new]
  if not is_taken and self.lists[1] and not is_reference then return self:match(old, new) end
  local are_alike = self:digest(self.base, old) == self:digest(self.new, new)
  if is_taken then
    -- The slot refers to another node than it did. If the two are alike, they may have been confused.
    if are_alike and type(old) ~= "function" and kind(old) ~= "upvalue" and not is_reference then
      self:guess(self.base.numbers[old])
    end
  elseif are_alike then
    self:match(old, new)
  else
    table.insert(is_reference and self.queues.references or self.queues.edited, { old, new })
  end
end

---@param number integer
---@param key? any
function Matching:guess(number, key)
  self.guesses[#self.guesses + 1] = { number = number, key = key }
end

---Does nothing if either place is part of a move already.
---@param move lob.Move
function Matching:add_move(move)
  local from, to = self.base.nodes[move.number], self.new.nodes[move.new_number]
  if (self.moved[from] or {})[move.key] or (self.moved[to] or {})[move.new_key] then return end
  local name, new_name = self.base:slot_name(move.number, move.key), self.new:slot_name(move.new_number, move.new_key)
  local are_variables = kind(from) == "upvalue" and kind(to) == "upvalue"
  if are_variables and (self.new_of[from] or self.old_of[to]) then return end
  self.moved_names[name] = new_name
  if not (are_variables and name == new_name) and self.code:continuity(name, new_name) < 1 then
    self:guess(move.number, move.key)
  end
  if are_variables then return self:match(from, to) end
  self.moves[#self.moves + 1] = move
  for node, key in next, { [from] = move.key, [to] = move.new_key } do
    self.moved[node] = self.moved[node] or {}
    self.moved[node][key] = true
  end
  self:match(self.base.slots[move.number][move.key], self.new.slots[move.new_number][move.new_key])
end

---@param old any
---@return table old_slots, table new_slots
function Matching:slots_of(old)
  return self.base.slots[self.base.numbers[old]], self.new.slots[self.new.numbers[self.new_of[old]]]
end

---The key that has taken the place of one that no function names, if it is the only new one with an equal value.
---@param old table
---@param key string
---@return string?
function Matching:unnamed_successor(old, key)
  local old_slots, new_slots = self:slots_of(old)
  local wanted, found = self:digest(self.base, old_slots[key]), nil
  for new_key, value in next, new_slots do
    local is_candidate = type(new_key) == "string" and old_slots[new_key] == nil and not self.code.new:mentions(new_key)
    if is_candidate and same(self:digest(self.new, value), wanted) then
      if found then return nil end
      found = new_key
    end
  end
  return found
end

---@param old table|function
---@param lost string[] its keys that its counterpart lacks
function Matching:match_renamed_keys(old, lost)
  local old_slots, new_slots = self:slots_of(old)
  for _, key in ipairs(lost) do
    local is_unnamed = not lost[2] and type(old) == "table" and not self.code.old:mentions(key)
    local new_key = self.code.renames[key] or is_unnamed and self:unnamed_successor(old --[[@as table]], key)
    if new_slots[new_key] ~= nil and old_slots[new_key] == nil then
      local is_field = type(old) == "table"
      self:add_move{
        number = self.base.numbers[is_field and old or old_slots[key]], key = is_field and key or 1,
        new_number = self.new.numbers[is_field and self.new_of[old] or new_slots[new_key]],
        new_key = is_field and new_key or 1,
      }
    end
  end
end

---@param key any
---@return boolean
local function has_identity(key)
  return engine.serial(key) > 0
end

local NONE = {}

---@param keys? any[]
---@return any[] keys sorted in place
local function in_order(keys)
  if keys and #keys > 1 then table.sort(keys, engine.comes_before) end
  return keys or NONE
end

---@param old any
function Matching:match_slots(old)
  local old_slots, new_slots = self:slots_of(old)
  local numbers, is_object, is_keyed, lost = self.base.numbers, Graph.is_object(old), false, nil
  local entries = (is_object or type(old) == "table") and (numbers[old_slots[1]] or self.new.numbers[new_slots[1]])
    and Entries.of(self.new, new_slots) and Entries.of(self.base, old_slots)
  local proposed
  for key, value in next, old_slots do
    local new = new_slots[key]
    if new == nil and type(key) == "string" then
      lost = lost or {}
      lost[#lost + 1] = key
    elseif new == nil then
      is_keyed = is_keyed or has_identity(key)
    elseif not numbers[value] then
      if type(value) == "userdata" then self:match_values(value, new) end
    elseif not rawequal(self.new_of[value], new) and not (entries and entries[key]) then
      proposed = proposed or {}
      proposed[#proposed + 1] = key
    end
  end
  for _, key in ipairs(in_order(proposed)) do
    local value, new = old_slots[key], new_slots[key]
    if not rawequal(self.new_of[value], new) then self:propose(value, new, is_object) end
  end
  if lost and not is_object then table.insert(self.queues.renamed, { old, in_order(lost) }) end
  if entries then table.insert(is_object and self.queues.objects or self.queues.lists, old) end
  if is_keyed then table.insert(self.queues.keyed, old) end
end

---@param slots table
---@param is_wanted fun(key: any): any
---@return any[]
local function keys_in_creation_order(slots, is_wanted)
  local keys, serials = {}, {}
  for key in next, slots do
    if has_identity(key) and is_wanted(key) then keys[#keys + 1], serials[key] = key, engine.serial(key) end
  end
  table.sort(keys, function(a, b) return serials[a] < serials[b] end)
  return keys
end

---Matches the keys that are nodes or immutable values, and then their values. Keys that nothing else has matched are
---taken as a list, in order of creation.
---@param old table
function Matching:match_keys(old)
  local old_slots, new_slots = self:slots_of(old)
  local claimed = {}
  local new_keys = keys_in_creation_order(new_slots, function(key)
    claimed[self.old_of[key] or key] = true
    return not self.old_of[key] and old_slots[key] == nil
  end)
  local old_keys = keys_in_creation_order(old_slots, function(key) return not claimed[key] and not self.new_of[key] end)
  if not self.entries:match(old_keys, new_keys) then self:guess(self.base.numbers[old]) end
  for key, value in pairs(new_slots) do
    if self.old_of[key] then self:match(old_slots[self.old_of[key]], value) end
  end
end

---Steps 1 and 2. A renamed key waits, since a function may only have turned to another variable.
function Matching:match_by_name()
  repeat
    for old in take, self.queues.matched do self:match_slots(old) end
    local edited = take(self.queues.edited)
    local renamed = not edited and take(self.queues.renamed)
    if edited then self:match(edited[1], edited[2]) end
    if renamed then self:match_renamed_keys(renamed[1], renamed[2]) end
  until not edited and not renamed
end

---Step 4, 5 or 6, for one node. False if none is left. Objects wait for the lists, which tell more.
---@return boolean
function Matching:match_by_order()
  local list = take(self.queues.lists) or take(self.queues.objects)
  local keyed = not list and take(self.queues.keyed)
  local reference = not list and not keyed and take(self.queues.references)
  if keyed then self:match_keys(keyed) end
  if reference then self:match(reference[1], reference[2]) end
  if list then
    self.lists[#self.lists + 1] = self.base.numbers[list]
    if not self.entries:match_slots(list, self:slots_of(list)) then self:guess(self.base.numbers[list]) end
  end
  return (list or keyed or reference) ~= nil
end

---@param code lob.CodeDiff
---@param roots [any, any][] pairs of an old root and a new one
---@param jobs [table, table] the lists of jobs, which come last: a task is best known by what it works on
---@return lob.Matching
function Matching.of(code, roots, jobs)
  local self = setmetatable({
    base = bulk.leave_out(code.old.graph), new = bulk.leave_out(code.new.graph), code = code, old_of = {}, new_of = {},
    edited_values = {}, lists = {}, moves = {}, moved = {}, moved_names = {}, guesses = {}, code_hashes = {},
    queues = {},
  }, Matching)
  for _, name in ipairs{ "matched", "edited", "renamed", "lists", "objects", "keyed", "references" } do
    self.queues[name] = { taken = 0 }
  end
  self.entries = Entries.new(self)
  for _, program in ipairs{ code.old, code.new } do
    for closure, prototype in next, program.of_closure do self.code_hashes[closure] = prototype.code_hash end
  end
  for _, root in ipairs(roots) do self:match(root[1], root[2]) end
  self:match_by_name()
  repeat until not find_moves(self)
  -- Of two lists that share entries, the longer tells more.
  table.sort(self.queues.lists, function(a, b) return #self:slots_of(a) > #self:slots_of(b) end)
  while self:match_by_order() do self:match_by_name() end
  self:match(jobs[1], jobs[2])
  repeat
    repeat self:match_by_name() until not self:match_by_order()
  until not find_moves(self)
  return self
end

return Matching
