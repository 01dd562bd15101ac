-- The steps of a save that keeps state, as keep.c calls them.

---@type lob.Engine
local engine = ...

local realm, Graph, merge = engine.require("scene/realm"), engine.require("scene/reload/graph/graph"), engine.require("scene/reload/merge")
local Code, tasks = engine.require("scene/reload/bytecode/code_diff"), engine.require("scene/api/tasks")

local keep = {}

---@type lob.Graph
local base
---@type lob.Realm
local running
---@type lob.Remains?
local remains

---From here on, the realm's `files` are those that the run itself has read.
function keep.remember()
  running = realm.current
  base = Graph.record(running)
  running.files = {}
  realm.enter(running)
end

keep.set_up = realm.set_up

---@param fresh lob.Realm
local function merge_into_running(fresh)
  for path, hash in pairs(running.files) do
    engine.watch(path) -- which notes the hash that it has now
    if running.files[path] ~= hash then Graph.replay(string.match(path, "[^/]*$") .. " was read during the run") end
  end
  base, remains = merge(running, base, fresh)
end

---@return string? reason for a replay
function keep.merge()
  local fresh = realm.current
  realm.enter(running)
  local kept, problem = pcall(merge_into_running, fresh)
  if not kept then return type(problem) == "table" and problem.reason or tostring(problem) end
end

---@return boolean whether the merge has left values from the old code, which the next tick may or may not write over
function keep.has_remains()
  return remains ~= nil
end

---@return string? reason for a replay
function keep.find_remains()
  return remains and remains:find(Graph.survey(running, {}))
end

function keep.finish()
  remains = nil
end

---A task that was waiting during a save goes on in the old code, whose lines may have moved since.
---@param closure function
---@param line integer
---@return integer where that line is in the newest files
function tasks.newest_line(closure, line)
  return Code.compare(base, base):newest_line(closure, line)
end

return keep
