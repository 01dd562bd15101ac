-- Merges lists, and the members of worlds. An entry that is a node keeps its identity wherever the edit and the run
-- have put it. Plain entries are known only by their index.

---@type lob.Engine
local engine = ...

local diff = engine.require("scene/reload/graph/diff")

local lists = {}

---@param list table
---@return any[] its entries up to the first nil
local function entries_of(list)
  local entries = {}
  while rawget(list, #entries + 1) ~= nil do entries[#entries + 1] = rawget(list, #entries + 1) end
  return entries
end

---@param entries any[]
---@return table<any, integer> indices
---@return boolean are_distinct
local function indices_of(entries)
  local indices, are_distinct = {}, true
  for i, entry in ipairs(entries) do
    are_distinct, indices[entry] = are_distinct and not indices[entry], i
  end
  return indices, are_distinct
end

---@param keys? table<any, true>
---@return integer[]
local function integer_keys(keys)
  local found = {}
  for key in next, keys or {} do found[#found + 1] = math.type(key) == "integer" and key or nil end
  return found
end

---An edited index may no longer mean the same entry once the run has changed the list. If either has changed its
---length, the run's changes are undone, so that the edit leaves no holes.
---@param merge lob.Merge
---@param edits lob.Edit[] about to be applied
function lists.check_plain_entries(merge, edits)
  local base, is_checked = merge.base, {}
  for _, edit in ipairs(edits) do
    local number = edit.number
    if not is_checked[number] and base:is_entry(number, edit.key) then
      is_checked[number] = true
      local changed, length = integer_keys(merge:run_changes(number)), #entries_of(base.slots[number])
      if changed[1] then merge.conflicts:add_slot(base, number) end
      if #entries_of(base.nodes[number]) ~= length or #entries_of(merge:new_slots(number)) ~= length then
        for _, key in ipairs(changed) do base:write(number, key, base.slots[number][key]) end
      end
    end
  end
end

---The live entries, without those that the edit removed, and with each that it added or moved after the entry that
---comes before it in the new list.
---@param old any[]
---@param new any[]
---@param live any[]
---@return any[]
local function splice(old, new, live)
  local in_old, in_new, in_live, places = indices_of(old), indices_of(new), indices_of(live), {}
  for i, entry in ipairs(old) do places[i] = in_new[entry] end
  local stays, after, result = diff.in_order(places, 1, #old), {}, {}
  local run = result
  for _, entry in ipairs(new) do
    if not stays[in_old[entry]] then
      if (in_old[entry] ~= nil) == (in_live[entry] ~= nil) then run[#run + 1] = entry end
    elseif in_live[entry] then
      run = {}
      after[in_live[entry]] = run
    end
  end
  for i, entry in ipairs(live) do
    if not in_old[entry] or stays[in_old[entry]] then result[#result + 1] = entry end
    if after[i] then table.move(after[i], 1, #after[i], #result + 1, result) end
  end
  return result
end

---Whether the edit's place can still be found: the run has kept some of set-up's entries, and has not put others in
---place of one that the edit removes.
---@param old any[]
---@param new any[]
---@param live any[]
---@return boolean
local function can_splice(old, new, live)
  local in_new, in_live, kept, is_removed_twice = indices_of(new), indices_of(live), 0, false
  for _, entry in ipairs(old) do
    kept = kept + (in_live[entry] and 1 or 0)
    is_removed_twice = is_removed_twice or not in_live[entry] and not in_new[entry]
  end
  return (kept > 0 or #old == 0) and not (is_removed_twice and #live > kept)
end

---@param list table
---@param entries any[]
local function set_entries(list, entries)
  for _, key in ipairs(integer_keys(list)) do
    if key > 0 then rawset(list, key, nil) end
  end
  for i, entry in ipairs(entries) do rawset(list, i, entry) end
end

---@param merge lob.Merge
---@param number integer
---@param list table
---@param old any[]
---@param new any[]
local function merge_table(merge, number, list, old, new)
  local live = entries_of(list)
  local has_holes = #integer_keys(list) > #live + (rawget(list, 0) == nil and 0 or 1)
  if not has_holes and not engine.differing_keys(old, live) then return set_entries(list, new) end
  local is_proper = not has_holes and select(2, indices_of(old)) and select(2, indices_of(new))
  if not is_proper or not can_splice(old, new, live) then merge.conflicts:add_slot(merge.base, number) end
  set_entries(list, is_proper and splice(old, new, live) or new)
end

---The list that the run has put in place of set-up's, with some of the same entries: a filtered copy.
---@param base lob.Graph
---@param number integer
---@param old any[]
---@return table?
local function copy_of(base, number, old)
  local copy = base.parents[number] > 0 and base:get(base.parents[number], base.keys[number])
  if type(copy) ~= "table" or base.numbers[copy] then return nil end
  local in_old = indices_of(old)
  for _, entry in ipairs(entries_of(copy)) do
    if in_old[entry] then return copy end
  end
end

---Supersedes each matched member that the edit takes out of its world, or puts into one.
---@param merge lob.Merge
function lists.supersede_movers(merge)
  for _, edit in ipairs(merge.edits) do
    if edit.key == "removed" or edit.key == "world" then
      local node = merge.base.nodes[edit.number]
      if type(node) == "userdata" then merge:supersede(node) end
    end
  end
end

---A member that is superseded leaves, and its counterpart joins. So does one that leaves with another, as a link does
---with its body.
---@param merge lob.Merge
---@param number integer
---@param old any[]
---@param new any[]
local function merge_members(merge, number, old, new)
  local in_old, in_new, is_present = indices_of(old), indices_of(new), {}
  for _, member in ipairs(old) do is_present[member] = not member.removed end
  for _, member in ipairs(old) do
    if is_present[member] and member.removed then merge:supersede(member) end
    if not in_new[member] or merge.superseded[member] then member:remove() end
  end
  for _, member in ipairs(new) do
    local joining = merge.superseded[member] or not in_old[member] and member
    if joining then
      local has_joined, fits_badly = pcall(engine.adopt, merge.base.nodes[number], joining, merge.matching.old_of)
      if not has_joined then
        merge.conflicts:add_slot(merge.base, number, nil, "%s has a new " .. engine.kind(member))
      elseif fits_badly then
        local reason = "%s has a new " .. joining.kind .. " on a body that has moved"
        merge.conflicts:add_slot(merge.base, number, nil, reason)
      end
    end
  end
end

---@param old_slots table
---@param new_slots table
---@return boolean
local function has_edited_entries(old_slots, new_slots)
  for key in next, engine.differing_keys(old_slots, new_slots) or {} do
    if math.type(key) == "integer" and key > 0 then return true end
  end
  return false
end

---@param merge lob.Merge
function lists.merge(merge)
  local base = merge.base
  for _, number in ipairs(merge.matching.lists) do
    local node, old, new = base.nodes[number], base.slots[number], merge:new_slots(number)
    local is_edited = has_edited_entries(old, new)
    if type(node) ~= "table" then
      if is_edited or next(merge.superseded) then merge_members(merge, number, entries_of(old), entries_of(new)) end
    elseif is_edited then
      merge_table(merge, number, node, entries_of(old), entries_of(new))
    end
  end
end

---Merges each edited list that the run no longer reaches into the copy that it has instead, if there is one.
---@param merge lob.Merge
---@return boolean whether there were any
function lists.merge_into_copies(merge)
  local base = merge.base
  for _, number in ipairs(merge.matching.lists) do
    local node = base.nodes[number]
    local old = type(node) == "table" and not merge.live.numbers[node] and entries_of(base.slots[number])
    local new = old and entries_of(merge:new_slots(number))
    if old and new and engine.differing_keys(old, new) then
      merge.stand_ins[node] = copy_of(base, number, old)
      if merge.stand_ins[node] then merge_table(merge, number, merge.stand_ins[node], old, new) end
    end
  end
  return next(merge.stand_ins) ~= nil
end

return lists
