-- Carries an edit into a running scene, as a three-way merge between:
--
--   base   the state just after the old set-up
--   new    the state just after the new set-up
--   live   the running state: the base, as changed by *the run* (all ticks so far)
--
-- What differs between base and new is the edit. If the run has changed the same thing, that is a *conflict*, and the
-- scene replays instead. keep.c calls the functions below in this order:
--
--   record_base       after the first set-up, copies the state as a graph (graph/)
--   set_up            on a save, runs the new files in a realm of their own
--   merge             merge.lua: matches base and new nodes (graph/matching.lua), finds the edits and conflicts,
--                     applies the edits, and makes the new graph the next base
--   has_stale_state   whether the live state seems to hold results of the old code (stale_state.lua). The files
--                     named *_edits.lua each check one kind of edit, mostly by static analysis (bytecode/)
--   find_stale_state  if so, looks again after a trial tick, which may have overwritten them
--   finish            after the trial tick is undone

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

---Also clears the realm's `files`, which from here on lists only the files that the run reads.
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
    engine.watch(path) -- updates running.files[path] to the file's present hash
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

---@return boolean whether the merge left results of the old code, which the next tick may still overwrite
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

---A task that was waiting during a save continues in the old prototype, whose line numbers may be out of date.
---@param closure function
---@param line integer
---@return integer where that line is in the newest files
function tasks.newest_line(closure, line)
  return CodeDiff.compare(base, base):newest_line(closure, line)
end

return keep
