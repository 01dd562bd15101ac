-- The steps of a save that keeps state, as keep.c calls them.

---@type lob.Engine
local engine = ...

local realm = engine.require("scene/realm")
local Graph = engine.require("scene/reload/graph/graph")
local merge = engine.require("scene/reload/merge")
local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local tasks = engine.require("scene/api/tasks")

local keep = {}

---@type lob.Graph
local base
---@type lob.Realm
local running
---@type lob.StaleCheck?
local stale_check

---From here on, the realm's `files` are those that the run itself has read.
function keep.record_base()
  running = engine.current_realm
  base = Graph.record(running)
  running.files = {}
  realm.enter(running)
end

keep.set_up = realm.set_up

---@param new_realm lob.Realm
local function merge_into_running(new_realm)
  for path, hash in pairs(running.files) do
    engine.watch(path) -- which notes the hash that it has now
    if running.files[path] ~= hash then
      Graph.raise_conflict(string.match(path, "[^/]*$") .. " was read during the run")
    end
  end
  base, stale_check = merge(running, base, new_realm)
end

---@return string? reason for a replay
function keep.merge()
  local new_realm = engine.current_realm
  realm.enter(running)
  local kept, problem = pcall(merge_into_running, new_realm)
  if not kept then return type(problem) == "table" and problem.reason or tostring(problem) end
end

---@return boolean whether the merge has left values from the old code, which the next tick may or may not write over
function keep.has_stale_state()
  return stale_check ~= nil
end

---@return string? reason for a replay
function keep.find_stale_state()
  return stale_check and stale_check:find(Graph.scan(running, {}))
end

function keep.finish()
  stale_check = nil
end

---A task that was waiting during a save goes on in the old code, whose lines may have moved since.
---@param closure function
---@param line integer
---@return integer where that line is in the newest files
function tasks.newest_line(closure, line)
  return CodeDiff.compare(base, base):newest_line(closure, line)
end

return keep
