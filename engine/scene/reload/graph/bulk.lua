-- Keeps a set-up's bulk (see graph.h) out of a merge that cannot change it, and makes nodes of it for any other.

---@type lob.Engine
local engine = ...

---@class lob.Bulk
---@field slots table<table, table|integer> a copy of each table's slots; until `bulk.copy`, its index in `tables`
---@field tables table[] in the order found
---@field removed table<integer, integer> by index, the numbers of those that have turned out to be nodes
---@field references any[] the nodes, meshes and such that they hold; also maps each back to its index
---@field lists integer[] the nodes that have them as entries
---@field digest integer of all that they hold, and of their places in the lists
---@field first_number? integer the first that `bulk.unpack` has given

local bulk = {}

---Must come before anything changes the graph's bulk.
---@param graph lob.Graph
function bulk.copy(graph)
  local slots = graph.bulk.slots
  for node, copy in next, slots do
    if math.type(copy) then slots[node] = engine.read_slots(node) end
  end
end

---@param graph lob.Graph
---@param list integer
---@return table slots the list's, with the entries that are not bulk moved up
---@return integer[] indices where those entries are in the whole list
local function rest_of(graph, list)
  local is_bulk, whole, slots, indices = graph.bulk.slots, graph.slots[list], {}, {}
  for key, value in next, whole do
    if not is_bulk[value] then
      if math.type(key) == "integer" and key > 0 then indices[#indices + 1] = key else slots[key] = value end
    end
  end
  table.sort(indices)
  for i, index in ipairs(indices) do slots[i] = whole[index] end
  return slots, indices
end

---A graph as the matching sees it: its lists have no bulk in them.
---@class lob.GraphView: lob.Graph
---@field indices table<integer, integer[]> by list, where each of its entries really is

---@param graph lob.Graph
---@return lob.GraphView
function bulk.leave_out(graph)
  local lists = graph.bulk.lists
  local view = { slots = lists[1] and table.move(graph.slots, 1, #graph.slots, 1, {}) or graph.slots, indices = {} }
  for _, list in ipairs(lists) do view.slots[list], view.indices[list] = rest_of(graph, list) end
  return setmetatable(view, { __index = graph }) --[[@as lob.GraphView]]
end

---@param matching lob.Matching
---@param old any[]
---@param new any[]
---@return boolean
local function are_counterparts(matching, old, new)
  for i, value in ipairs(new) do
    if not engine.same(matching.old_of[value] or value, old[i]) then return false end
  end
  return #old == #new
end

---Whether the edit has surely left all of the bulk as it was, and the entries around it in their places.
---@param matching lob.Matching of two views
---@return boolean
function bulk.is_unedited(matching)
  local base, new = matching.base --[[@as lob.GraphView]], matching.new --[[@as lob.GraphView]]
  if #base.bulk.lists ~= #new.bulk.lists then return false end
  if not base.bulk.lists[1] then return true end
  -- Whether a guess matters may depend on what the run has done to the bulk.
  if base.bulk.digest ~= new.bulk.digest or matching.guesses[1] then return false end
  for i, list in ipairs(base.bulk.lists) do
    local new_list = new.bulk.lists[i]
    local is_in_place = rawequal(matching.new_of[base.nodes[list]], new.nodes[new_list])
      and not engine.differing_keys(base.indices[list], new.indices[new_list])
      and are_counterparts(matching, base.slots[list], new.slots[new_list])
    if not is_in_place then return false end
  end
  local removed = {}
  for index, number in next, new.bulk.removed do
    removed[index] = base.numbers[matching.old_of[new.nodes[number]]] or 0
  end
  return not engine.differing_keys(base.bulk.removed, removed)
    and are_counterparts(matching, base.bulk.references, new.bulk.references)
end

---@param set table
---@return boolean
local function has_true_value(set)
  for _, value in next, set do
    if value then return true end
  end
  return false
end

---@param references any[]
---@return boolean
local function has_finalizer(references)
  for _, value in ipairs(references) do
    if type(value) == "table" and rawget(value, "__gc") ~= nil then return true end
  end
  return false
end

---Gives the new graph the base's bulk, which is unedited, in place of its own.
---@param base lob.Graph
---@param new lob.Graph
---@param edited_values table<userdata, userdata|false> a matching's. One that the bulk holds has no single successor
---@return table<table, integer> discarded the index of each of its own tables
function bulk.carry_over(base, new, edited_values)
  local old, own, discarded = base.bulk, new.bulk, new.bulk.slots
  if not own.lists[1] then return {} end
  for i, list in ipairs(old.lists) do
    table.move(base.slots[list], 1, #base.slots[list], 1, new.slots[own.lists[i]])
  end
  for _, slots in next, has_true_value(edited_values) and old.slots or {} do
    for _, value in next, slots --[[@as table]] do
      if edited_values[value] then edited_values[value] = false end
    end
  end
  -- As for any discarded table, no finalizer must run.
  for node in next, has_finalizer(own.references) and discarded or {} do debug.setmetatable(node, nil) end
  own.slots, own.tables, own.references = old.slots, old.tables, old.references
  return discarded --[[@as table<table, integer>]]
end

---Makes the graph's bulk refer to the nodes that survive a merge.
---@param graph lob.Graph
---@param replacements table<any, any>
function bulk.rebase(graph, replacements)
  local own = graph.bulk
  if not own.lists[1] then return end
  local may_be_referrer = next(own.removed) ~= nil
  for _, value in ipairs(own.references) do may_be_referrer = may_be_referrer or replacements[value] ~= nil end
  if may_be_referrer then engine.replace(own.slots, replacements) end
  engine.replace({ own.references, own.first_number and own.tables }, replacements)
end

---Makes nodes of the bulk, after all others.
---@param graph lob.Graph
function bulk.unpack(graph)
  bulk.copy(graph)
  local slots, count = graph.bulk.slots, #graph.nodes
  graph.bulk.slots, graph.bulk.first_number = {}, count + 1
  local keys = {}
  local function unpack_from(parent)
    for key, node in next, graph.slots[parent] do keys[#keys + 1] = slots[node] and key end
    if keys[2] ~= nil then table.sort(keys, engine.comes_before) end
    for i, key in ipairs(keys) do
      local node = graph.slots[parent][key]
      count, keys[i] = count + 1, nil
      graph.nodes[count], graph.parents[count], graph.keys[count] = node, parent, key
      graph.numbers[node], graph.slots[count] = count, slots[node] --[[@as table]]
    end
  end
  for _, list in ipairs(graph.bulk.lists) do unpack_from(list) end
  local parent = graph.bulk.first_number
  while parent <= count do
    unpack_from(parent)
    parent = parent + 1
  end
end

---Undoes `bulk.unpack`, if it has been called.
---@param graph lob.Graph
function bulk.pack(graph)
  for number = #graph.nodes, graph.bulk.first_number or math.maxinteger, -1 do
    local node = graph.nodes[number]
    graph.bulk.slots[node], graph.numbers[node] = graph.slots[number], nil
    graph.nodes[number], graph.parents[number], graph.keys[number], graph.slots[number] = nil, nil, nil, nil
  end
  graph.bulk.first_number = nil
end

return bulk
