-- Points the new set-up's top-level locals at the running scene, for expressions to read.
--
-- What only a file's top level uses is in no graph, so the merge passes it by. It would go on referring to the new
-- set-up's own variables and objects, which never move.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local locals = engine.require("scene/lualib/locals")
local realm = engine.require("scene/realm")

---@param merge lob.Merge
---@param closure function
---@param replacements table<any, any>
---@param visit fun(value: any) called with the value of each upvalue that is in no graph
local function relink(merge, closure, replacements, visit)
  local base = merge.base
  for index = 1, debug.getinfo(closure, "u").nups do
    local upvalue = debug.upvalueid(closure, index)
    local live = base.numbers[merge.matching.old_of[upvalue]]
    if live then
      engine.join_upvalue(closure, upvalue, base.nodes[base.parents[live]], base.nodes[live])
    elseif not merge.new.numbers[upvalue] then
      local _, value = debug.getupvalue(closure, index)
      visit(value)
      if replacements[value] then debug.setupvalue(closure, index, replacements[value]) end
    end
  end
end

---@param merge lob.Merge whose new graph has yet to be rebased
---@param new_realm lob.Realm
---@param replacements table<any, any>
return function(merge, new_realm, replacements)
  local waiting, seen, tables = {}, {}, {}
  local function visit(value)
    local is_node = type(value) == "table" or Graph.is_closure(value)
    if merge.discarded_bulk[value] then
      replacements[value] = merge.new.bulk.tables[merge.discarded_bulk[value]]
    elseif is_node and not seen[value] and not merge.new.numbers[value]
      and engine.serial(value) > realm.last_shared then
      seen[value], waiting[#waiting + 1] = true, value
    end
  end
  for _, file in ipairs(new_realm.locals) do visit(file.read) end
  for _, node in ipairs(waiting) do
    if type(node) == "table" then
      tables[#tables + 1] = node
      for _, value in next, node do visit(value) end
    else
      relink(merge, node, replacements, visit)
    end
  end
  engine.replace(tables, replacements)
  locals.carry_over(merge.realm, new_realm)
end
