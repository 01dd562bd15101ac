-- Carries running values to the new names and places of their variables and fields, and drops those of deleted ones.

---@type lob.Engine
local engine = ...

local tasks = engine.require("scene/api/tasks")

local names = {}

---Whether the variable that led to the node after set-up still leads there.
---@param base lob.Graph
---@param number integer
---@return boolean
local function is_in_place(base, number)
  while base.parents[number] > 0 and type(base.nodes[number]) == "table" do
    local parent, key = base.parents[number], base.keys[number]
    if not rawequal(base:get(parent, key), base.slots[parent][key]) then return false end
    number = parent
  end
  return true
end

---If the new place is in a matched node, the move is made in the base's record too, and the merge then finds any edit
---there. Otherwise the node is new, and the three values are compared here.
---@param merge lob.Merge
---@param move lob.Move
local function apply_move(merge, move)
  local base, number, key = merge.base, move.number, move.key
  local target = base.numbers[merge.matching.old_of[merge.new.nodes[move.new_number]]]
  local old, now, new = base.slots[number][key], base:get(number, key), merge.new.slots[move.new_number][move.new_key]
  if target ~= number and not (is_in_place(base, number) and (not target or is_in_place(base, target))) then
    merge.conflicts:add_slot(base, number, key, "%s has moved")
  end
  if type(base.nodes[number]) == "table" then
    base.slots[number][key] = nil
    base:write(number, key, nil)
  end
  if target then
    base.slots[target][move.new_key] = old
    base:write(target, move.new_key, now)
  elseif engine.same(old, new) then
    merge.new:write(move.new_number, move.new_key, now)
  else
    merge.edits[#merge.edits + 1] = { number = number, key = key, old = old, new = new, is_applied = true }
    if not engine.same(old, now) then merge.conflicts:add_slot(base, number, key) end
  end
end

---Applies the moves that the matching has found, before anything else is compared.
---@param merge lob.Merge
function names.apply_moves(merge)
  local moves, base = merge.matching.moves, merge.base
  for _, move in ipairs(moves) do apply_move(merge, move) end
  for _, move in ipairs(moves) do
    local node = base.nodes[move.number]
    if rawequal(merge.matching.new_of[node], merge.new.nodes[move.new_number]) then
      tasks.rename_field(node, move.key, move.new_key)
    end
  end
end

---@param graph lob.Graph
---@return table<string, "key"|"value"> the strings in its slots; a value if they are both
local function strings_in(graph)
  local strings = {}
  for _, copies in ipairs{ graph.slots, graph.bulk.slots } do
    for _, slots in next, copies do
      for key, value in next, slots do
        if type(key) == "string" then strings[key] = strings[key] or "key" end
        if type(value) == "string" then strings[value] = "value" end
      end
    end
  end
  return strings
end

---The names that the scene defined, and that no function mentions any more. Lua itself uses those of metamethods.
---@param merge lob.Merge
---@return table<string, string|false> each one's new name, or false
function names.retired(merge)
  local retired = {}
  for name in next, merge.code.old_uses.is_assigned do retired[name] = false end
  for _, edit in ipairs(merge.edits) do
    if edit.new == nil and type(edit.key) == "string" then retired[edit.key] = false end
  end
  for old, new in next, merge.renames do retired[old] = new end
  for name in next, retired do
    if merge.code.new:mentions(name) or string.find(name, "^__") then retired[name] = nil end
  end
  return retired
end

---A key that the run has made, under a name that has retired or that a constructor has changed.
---@param merge lob.Merge
---@param number integer
---@param old string
---@param new string|false
---@param may_be_computed boolean
local function move_key(merge, number, old, new, may_be_computed)
  local node = merge.live.nodes[number]
  local is_free = new and rawget(node, new) == nil
  local is_renamed = new and is_free and merge.code:continuity(old, new) == 1
  if may_be_computed or not (is_renamed or not new and not merge.code:still_needs(old)) then
    merge.conflicts:add_slot(merge.live, number, old, "%s was removed or renamed")
  end
  if new and is_free then
    rawset(node, new, rawget(node, old))
    tasks.rename_field(node, old, new)
  end
  rawset(node, old, nil)
end

---Renames and drops the keys that the run has made, which neither set-up shows. A string that set-up still has may be
---used as a key by code that does not name it, so such a key is not dropped.
---@param merge lob.Merge
---@param constructors lob.Constructors
---@return boolean whether there were any
function names.apply_to_run(merge, constructors)
  local records, strings, has_found = tasks.records(), nil, false
  local function apply(number, renames, place)
    local node = merge.live.nodes[number]
    local from_set_up = merge.new:recorded(node)
    for old, new in pairs(renames) do
      local is_from_run = rawget(node, old) ~= nil and not (from_set_up and from_set_up[old] ~= nil)
      local places = merge.code.old_uses.places[old] or { field = true }
      if is_from_run and places[place] then
        strings = strings or strings_in(merge.new)
        if new or not strings[old] then move_key(merge, number, old, new, strings[old] == "value") end
        has_found = true
      end
    end
  end
  for number, node in ipairs((next(merge.retired) or next(merge.renames)) and merge.live.nodes or {}) do
    if type(node) == "table" and not records[node] then
      apply(number, merge.retired, rawequal(node, merge.realm.globals) and "global" or "field")
      apply(number, constructors:renames_in(node), "field")
    end
  end
  return has_found
end

return names
