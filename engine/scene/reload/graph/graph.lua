-- A scene's state as numbered nodes (see graph.h), and the names that its author knows them by.

---@type lob.Engine
local engine = ...

---Nodes are numbered in the order found. A node's parent is the node through which it was found, and has a lower
---number.
---@class lob.Graph
---@field nodes any[]
---@field numbers table<any, integer> each node's index in `nodes`, which indexes the other lists too
---@field parents integer[] 0 for a root
---@field keys any[] the slot of its parent that holds each node
---@field slots table[] a copy of each node's slots; empty after `scan`
---@field referrers integer[] after `scan`, the nodes that hold a value that has a replacement
---@field bulk lob.Bulk empty after `scan`
---@field labels table<any, string> names for nodes that no variable refers to; "" if its keys need no prefix, as in _G
local Graph = {}
Graph.__index = Graph

local realm = engine.require("scene/realm")
local tasks = engine.require("scene/api/tasks")

local METATABLE = engine.metatable_key()
local MAX_NAME_SEGMENTS = 8

---@param owner lob.Realm
---@param jobs table the last root
---@param likely_nodes integer
---@param likely_bulk integer
---@param replacements? table
---@return lob.Graph
local function traverse(owner, jobs, likely_nodes, likely_bulk, replacements)
  local roots = { owner.globals, owner.lob, owner.camera, owner.modules, owner.strings, owner.streams, jobs }
  local nodes, numbers, parents, keys, slots, referrers, bulk_slots, tables, removed, references, lists, digest =
    engine.traverse(roots, realm.last_shared, likely_nodes, likely_bulk, replacements)
  local labels = { [owner.globals] = "", [owner.modules] = "", [owner.strings] = "the metatable of strings" }
  labels[owner.streams], labels[jobs] = "io", "tasks"
  for _, list in ipairs{ owner.jobs.started, owner.jobs.tasks, owner.jobs.tweens } do
    for _, job in ipairs(list) do labels[job] = tasks.label(job) end
  end
  return setmetatable({
    nodes = nodes, numbers = numbers, parents = parents, keys = keys, slots = slots, referrers = referrers,
    labels = labels,
    bulk = {
      slots = bulk_slots, tables = tables, removed = removed, references = references, lists = lists, digest = digest,
    },
  }, Graph)
end

---Records the state that a set-up has just made, with a copy of every node's slots.
---@param owner lob.Realm
---@param like? lob.Graph a record that is likely to be as large
---@return lob.Graph
function Graph.record(owner, like)
  return traverse(owner, owner.jobs.started, like and #like.nodes or 0, like and #like.bulk.tables or 0)
end

---The nodes that a running realm will reach once the replacements have been made. Copies no slots.
---@param owner lob.Realm
---@param replacements table
---@param base lob.Graph the record of its set-up
---@return lob.Graph
function Graph.scan(owner, replacements, base)
  local likely_nodes = #base.nodes + (base.bulk.first_number and 0 or #base.bulk.tables)
  return traverse(owner, owner.jobs, likely_nodes, 0, replacements)
end

---@param value any
---@return table? slots as set-up left them, if the value is a node or is in the bulk, which must have been copied
function Graph:recorded(value)
  return self.slots[self.numbers[value]] or self.bulk.slots[value] --[[@as table?]]
end

---The node's slots as they are at this moment.
---@param number integer
---@return table
function Graph:read(number)
  return engine.read_slots(self.nodes[number], self.nodes[self.parents[number]])
end

---One slot as it is at this moment.
---@param number integer
---@param key any
---@return any
function Graph:get(number, key)
  local node = self.nodes[number]
  return rawget(type(node) == "table" and key ~= METATABLE and node or self:read(number), key)
end

---Sets a slot of the node itself. False if an object rejects the value.
---@param number integer
---@param key any
---@param value any
---@return boolean
function Graph:write(number, key, value)
  return (pcall(engine.write_slot, self.nodes[number], self.nodes[self.parents[number]], key, value))
end

---Whether the node is an engine object. Upvalue nodes are userdata too.
---@param node any
---@return boolean
function Graph.is_object(node)
  return type(node) == "userdata" and engine.kind(node) ~= "upvalue"
end

---Whether the value is a closure with Lua code.
---@param value any
---@return boolean
function Graph.is_closure(value)
  return type(value) == "function" and engine.kind(value) == "function"
end

---Whether the slot is a list's entry, or an object's member. Only for a graph from `record`.
---@param number integer
---@param key any
---@return boolean
function Graph:is_entry(number, key)
  local node = self.nodes[number]
  return math.type(key) == "integer" and (type(node) == "table" or Graph.is_object(node))
    and (key == 1 or self.slots[number][1] ~= nil)
end

---A variable is in no entry, even if it was found through one, such as a task in the list of tasks.
---@return table<integer, integer> by node number, the innermost entry that is the node or contains it
function Graph:enclosing_entries()
  local entry_of = {}
  for number, parent in ipairs(self.parents) do
    if parent > 0 and type(self.nodes[parent]) ~= "function" then
      entry_of[number] = self:is_entry(parent, self.keys[number]) and number or entry_of[parent]
    end
  end
  return entry_of
end

---@param number integer
---@param key integer
---@return string such as "body 2"
function Graph:member_name(number, key)
  local members, count = self.slots[number] or self:read(number), 0
  local kind = engine.kind(members[key])
  for i = 1, key do count = count + (engine.kind(members[i]) == kind and 1 or 0) end
  return kind .. " " .. count
end

---@param number integer
---@param key any
---@return string
function Graph:path_segment(number, key)
  local node = self.nodes[number]
  if type(node) == "thread" or type(node) == "function" then return "" end
  if key == METATABLE then return "'s metatable" end
  if type(key) == "string" then
    return string.find(key, "^[%a_][%w_]*$") and "." .. key or '["' .. key .. '"]'
  end
  if Graph.is_object(node) then return "'s " .. self:member_name(number, key) end
  return (type(key) == "number" or type(key) == "boolean") and "[" .. tostring(key) .. "]" or "[...]"
end

---The name by which code refers to a slot: its key, or for an upvalue the variable's name.
---@param number integer
---@param key any
---@return any
function Graph:slot_name(number, key)
  return engine.kind(self.nodes[number]) == "upvalue" and self.keys[number] or key
end

---A name for reports, such as "player.x": of the node or, given a key, of that slot.
---@param number integer
---@param key? any
---@return string
function Graph:name(number, key)
  local path = ""
  for _ = 1, MAX_NAME_SEGMENTS do
    local node = self.nodes[number]
    if engine.kind(node) == "upvalue" then
      if type(self.keys[number]) == "string" then return self.keys[number] .. path end
    elseif key ~= nil then
      path = self:path_segment(number, key) .. path
    end
    local label = self.labels[node]
    if label == "" then return path == "" and "_G" or (string.gsub(path, "^%.", "")) end
    if label or self.parents[number] == 0 then return (label or "a value") .. path end
    number, key = self.parents[number], self.keys[number]
  end
  return ".." .. path
end

return Graph
