-- Carries an edit into a running scene, as a three-way merge between:
--
--   base   the state just after the old set-up
--   new    the state just after the new set-up
--   live   the running state: the base, as changed by *the run* (all ticks so far)
--
-- What differs between base and new is the edit. If the run has changed the same thing, that is a *conflict*. The merge
-- always finishes, with the edit winning; the session then decides whether to keep the result or to replay.
--
-- Wherever order can decide a match or a report, keys go in that of `pairs`. That of `next` varies from run to run.
--
-- keep.c calls the functions below in this order:
--
--   record_base   after the first set-up, copies the state as a graph (graph/)
--   set_up        on a save, runs the new files in a realm of their own
--   merge         compares the code (bytecode/), matches base and new nodes (matching/), applies the edit (merge/),
--                 and looks for results of the old code (stale/). The new graph becomes the next base
--   check_again   if some seem stale, looks again after a trial tick, which may have overwritten them
--   repair        if they are stale, updates those that it can, after the trial tick is undone
--   finish

---@type lob.Engine
local engine = ...

local realm = engine.require("scene/realm")
local Conflicts = engine.require("scene/reload/graph/conflicts")
local Graph = engine.require("scene/reload/graph/graph")
local bulk = engine.require("scene/reload/graph/bulk")
local merge = engine.require("scene/reload/merge/merge")

local keep = {}

---@type lob.Graph
local base
---The random generator's state after that set-up.
---@type string
local base_generator
---@type lob.Realm
local running
---@type lob.Conflicts
local conflicts
---@type lob.StaleCheck
local stale_check

---Also clears the realm's `files`, which from here on lists only the files that the run reads.
---@param generator string
function keep.record_base(generator)
  running, base_generator = engine.current_realm, generator
  base = Graph.record(running)
  bulk.copy(base)
  running.files = {}
  realm.enter(running)
end

keep.set_up = realm.set_up

---@param generator string its state after the new set-up
---@param conflict? string one that keep.c has found
---@param seeks_stale boolean
---@return boolean seems_stale some of the state does
---@return boolean? loses_state that the code still uses
function keep.merge(generator, conflict, seeks_stale)
  local new_realm = engine.current_realm
  realm.enter(running)
  conflicts = Conflicts.new()
  if conflict then conflicts:add(conflict) end
  for path, hash in pairs(running.files) do
    engine.watch(path) -- updates running.files[path] to the file's present hash
    if running.files[path] ~= hash then conflicts:add(string.match(path, "[^/]*$") .. " was read during the run") end
  end
  base, stale_check = merge(running, base, new_realm, conflicts, generator ~= base_generator, seeks_stale)
  base_generator = generator
  return stale_check ~= nil, conflicts.loses_state
end

function keep.check_again()
  stale_check:report(Graph.scan(running, {}, base))
end

function keep.repair()
  stale_check:report()
  stale_check:repair()
end

---@return string? first nil if there is no conflict
---@return string? all
function keep.describe_conflicts()
  return conflicts:describe()
end

function keep.finish()
  ---@diagnostic disable-next-line: cast-local-type
  stale_check = nil
end

return keep
