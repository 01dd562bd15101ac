-- A scene's state as numbered nodes (see graph.h), and the names that its author knows them by.

---@type lob.Engine
local engine = ...

---Each node is numbered after its parent: the node through which it was first met.
---@class lob.Graph
---@field nodes any[]
---@field numbers table<any, integer>
---@field parents integer[] 0 for a root
---@field keys any[] where its parent holds it
---@field slots table[] a copy of each node's slots; a survey has none
---@field stale integer[] in a survey, the nodes that hold something to be replaced
---@field titles table<any, string> names for nodes that no variable leads to; "" if their keys are names in themselves
local Graph = {}
Graph.__index = Graph

local realm = engine.require("scene/realm")

local METATABLE = engine.metatable_key()
local MAX_NAME_STEPS = 8

---@param owner lob.Realm
---@param jobs table the last root
---@param replacements? table
---@return lob.Graph
local function walk(owner, jobs, replacements)
  local roots = { owner.globals, owner.lob, owner.camera, owner.modules, owner.strings, owner.streams, jobs }
  local nodes, numbers, parents, keys, slots, stale = engine.walk(roots, realm.last_shared, replacements)
  local titles = { [owner.globals] = "", [owner.modules] = "", [owner.strings] = "the metatable of strings" }
  titles[owner.streams], titles[jobs] = "io", "tasks"
  return setmetatable({
    nodes = nodes, numbers = numbers, parents = parents, keys = keys, slots = slots, stale = stale, titles = titles,
  }, Graph)
end

---A copy of everything that a set-up has just made.
---@param owner lob.Realm
---@return lob.Graph
function Graph.record(owner)
  return walk(owner, owner.jobs.started)
end

---What a running realm will hold once the replacements have been made.
---@param owner lob.Realm
---@param replacements table
---@return lob.Graph
function Graph.survey(owner, replacements)
  return walk(owner, owner.jobs, replacements)
end

---The node's slots as they are at this moment.
---@param number integer
---@return table
function Graph:read(number)
  return engine.slots(self.nodes[number], self.nodes[self.parents[number]])
end

---False if an object refuses.
---@param number integer
---@param key any
---@param value any
---@return boolean
function Graph:write(number, key, value)
  return (pcall(engine.put, self.nodes[number], self.nodes[self.parents[number]], key, value))
end

---@param node any
---@return boolean
function Graph.is_object(node)
  return type(node) == "userdata" and engine.kind(node) ~= "cell"
end

---Whether it is the key of one of an object's members, such as a world's "body 2".
---@param node any
---@param key any
---@return boolean
function Graph.is_member(node, key)
  return Graph.is_object(node) and string.find(key, " ", 1, true) ~= nil
end

---@param node any
---@param key any
---@return string
local function step_text(node, key)
  if type(node) == "thread" or type(node) == "function" then return "" end
  if key == METATABLE then return "'s metatable" end
  if Graph.is_member(node, key) then return "'s " .. key end
  if type(key) == "string" then
    return string.find(key, "^[%a_][%w_]*$") and "." .. key or '["' .. key .. '"]'
  end
  return (type(key) == "number" or type(key) == "boolean") and "[" .. tostring(key) .. "]" or "[...]"
end

---What code calls a slot: its key, or for a cell's value the variable.
---@param number integer
---@param key any
---@return any
function Graph:slot_name(number, key)
  return engine.kind(self.nodes[number]) == "cell" and self.keys[number] or key
end

---Such as "player.x": a node, or with a key one of its slots.
---@param number integer
---@param key? any
---@return string
function Graph:name(number, key)
  local path = ""
  for _ = 1, MAX_NAME_STEPS do
    local node = self.nodes[number]
    if engine.kind(node) == "cell" then
      if type(self.keys[number]) == "string" then return self.keys[number] .. path end
    elseif key ~= nil then
      path = step_text(node, key) .. path
    end
    local title = self.titles[node]
    if title == "" then return path == "" and "_G" or (string.gsub(path, "^%.", "")) end
    if title or self.parents[number] == 0 then return (title or "a value") .. path end
    number, key = self.parents[number], self.keys[number]
  end
  return ".." .. path
end

---Gives up on keeping the state.
---@param reason string
function Graph.replay(reason)
  error({ reason = reason })
end

return Graph
