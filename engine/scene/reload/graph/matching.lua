-- Matches each node of the new set-up with its counterpart in the base. The roots match, and so do the nodes that two
-- matched nodes hold under the same key.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local kind, same, next, type = engine.kind, engine.same, next, type

---@class lob.Matching
---@field base lob.Graph
---@field new lob.Graph
---@field old_of table<any, any> the base's counterpart of each new node, and of each unedited immutable value
---@field new_of table<any, any> the new counterpart of each base node
---@field edited_values table<userdata, userdata|false> each immutable value's successor, if all its uses agree on one
---@field queue any[] matched base nodes whose slots are yet to be matched
---@field keyed_queue any[] matched base tables that have nodes or immutable values as keys
local Matching = {}
Matching.__index = Matching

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

---Matches the values that two matched nodes hold in one slot. False if either is already matched with another node.
---@param old any
---@param new any
---@return boolean
function Matching:match(old, new)
  if not self.base.numbers[old] then
    if type(old) == "userdata" then self:match_values(old, new) end
  elseif self.new.numbers[new] and kind(old) == kind(new) then
    if self.new_of[old] or self.old_of[new] then return rawequal(self.old_of[new], old) end
    self.old_of[new], self.new_of[old] = old, new
    self.queue[#self.queue + 1] = old
  end
  return true
end

---@param key any
---@return boolean
local function has_identity(key)
  return engine.serial(key) > 0
end

---@param old any
---@return integer number, table old_slots, table new_slots
function Matching:slots_of(old)
  local number = self.base.numbers[old]
  return number, self.base.slots[number], self.new.slots[self.new.numbers[self.new_of[old]]]
end

---Raises the conflict for a slot whose old and new values cannot be matched.
---@param number integer
---@param key any
function Matching:raise_mismatch(number, key)
  local node = self.base.nodes[number]
  if Graph.is_member(node, key) then Graph.raise_conflict("the order in " .. self.base:name(number) .. " changed") end
  Graph.raise_conflict((kind(node) == "function" and key or self.base:name(number, key)) .. " changed")
end

---A mismatch at _ENV is allowed: each file has its own, so it only means that a function has moved to another file.
---@param old any
function Matching:match_slots(old)
  local number, old_slots, new_slots = self:slots_of(old)
  local numbers, is_keyed = self.base.numbers, false
  for key, value in next, old_slots do
    if type(key) ~= "string" and has_identity(key) and new_slots[key] == nil then
      is_keyed = true
    elseif (numbers[value] or type(value) == "userdata") and not self:match(value, new_slots[key]) then
      if key ~= "_ENV" then self:raise_mismatch(number, key) end
    end
  end
  if is_keyed then self.keyed_queue[#self.keyed_queue + 1] = old end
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
---matched in order of creation, provided that their number is unchanged.
---@param old table
function Matching:match_keys(old)
  local number, old_slots, new_slots = self:slots_of(old)
  local claimed = {}
  local new_keys = keys_in_creation_order(new_slots, function(key)
    claimed[self.old_of[key] or key] = true
    return not self.old_of[key] and old_slots[key] == nil
  end)
  local old_keys = keys_in_creation_order(old_slots, function(key) return not claimed[key] and not self.new_of[key] end)
  if #old_keys == #new_keys then
    for i, key in ipairs(old_keys) do self:match(key, new_keys[i]) end
  end
  for key, value in next, new_slots do
    local old_key = self.old_of[key]
    if old_key and not self:match(old_slots[old_key], value) then self:raise_mismatch(number, old_key) end
  end
end

---Matches until both queues are empty. Keys wait until last, since other slots may match them by name.
function Matching:propagate()
  local matched, keyed_queue = 0, 0
  while matched < #self.queue or keyed_queue < #self.keyed_queue do
    if matched < #self.queue then
      matched = matched + 1
      self:match_slots(self.queue[matched])
    else
      keyed_queue = keyed_queue + 1
      self:match_keys(self.keyed_queue[keyed_queue])
    end
  end
  self.queue, self.keyed_queue = {}, {}
end

---@param graph lob.Graph
---@param matched table<any, any>
---@return table<string, any> upvalues by file and name; false where several share both
---@return string[] names the keys of that table, in the graph's order
local function unmatched_upvalues(graph, matched)
  local upvalues, names = {}, {}
  for number, node in ipairs(graph.nodes) do
    if not matched[node] and kind(node) == "upvalue" then
      local name = debug.getinfo(graph.nodes[graph.parents[number]], "S").source .. " " .. graph.keys[number]
      upvalues[name] = upvalues[name] == nil and node
      names[#names + 1] = name
    end
  end
  return upvalues, names
end

---Matches, by file and name, upvalues that other functions now capture. Returns whether there were any.
---@return boolean
function Matching:match_moved_upvalues()
  local old_upvalues, names = unmatched_upvalues(self.base, self.new_of)
  if #names == 0 then return false end
  local new_upvalues, found = unmatched_upvalues(self.new, self.old_of), false
  for _, name in ipairs(names) do
    local old, new = old_upvalues[name], new_upvalues[name]
    if old and new and not self.new_of[old] and not self.old_of[new] then
      self:match(old, new)
      self:propagate()
      found = true
    end
  end
  return found
end

---@param base lob.Graph
---@param new lob.Graph
---@param roots [any, any][] pairs of an old root and a new one
---@return lob.Matching
function Matching.of(base, new, roots)
  local self = { base = base, new = new, old_of = {}, new_of = {}, edited_values = {}, queue = {}, keyed_queue = {} }
  setmetatable(self, Matching)
  for _, root in ipairs(roots) do self:match(root[1], root[2]) end
  self:propagate()
  -- The first round can make an ambiguous name unique.
  if self:match_moved_upvalues() then self:match_moved_upvalues() end
  return self
end

return Matching
