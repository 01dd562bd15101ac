-- Finds conflicts in lists, which include a world's members. Entries are matched by index. That is wrong if the edit
-- moves entries to other indices, and matters if the run has changed or kept hold of one of them.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")

---What an edit did to one list.
---@class lob.ListEdit
---@field resized? true
---@field rewritten? true an entry has been replaced by another value
---@field entries table<any, true> the entries that have an edit inside them
---@field lost table<string, true> "field=value" for each old value of an entry's edited field
---@field gained table<string, true> "field=value" for each new value

local list_edits = {}

---@param base lob.Graph
---@param number integer
---@param key any
---@return boolean
local function is_entry(base, number, key)
  local node = base.nodes[number]
  if type(node) ~= "table" then return Graph.is_member(node, key) end
  return math.type(key) == "integer" and (key == 1 or base.slots[number][1] ~= nil)
end

---@param base lob.Graph
---@return table<integer, integer> entry_of by node number, the innermost list entry that is the node or contains it
function list_edits.enclosing_entries(base)
  local entry_of = {}
  for number, parent in ipairs(base.parents) do
    if parent > 0 then entry_of[number] = is_entry(base, parent, base.keys[number]) and number or entry_of[parent] end
  end
  return entry_of
end

---@param key any
---@param value any
---@return string
local function field_text(key, value)
  local is_plain = type(value) ~= "table" and type(value) ~= "function"
  return (type(key) == "table" and "" or tostring(key)) .. "=" .. (is_plain and tostring(value) or "")
end

---@param base lob.Graph
---@param edits lob.Edit[]
---@param entry_of table<integer, integer>
---@return table<integer, lob.ListEdit> by the list's number
local function group_by_list(base, edits, entry_of)
  local edited = {}
  local function list_at(number)
    edited[number] = edited[number] or { entries = {}, lost = {}, gained = {} }
    return edited[number]
  end
  for _, edit in ipairs(edits) do
    if is_entry(base, edit.number, edit.key) then
      list_at(edit.number)[(edit.old == nil or edit.new == nil) and "resized" or "rewritten"] = true
    end
    local entry = entry_of[edit.number]
    if entry then
      local list = list_at(base.parents[entry])
      local lost, gained = field_text(edit.key, edit.old), field_text(edit.key, edit.new)
      list.entries[base.nodes[entry]] = true
      if lost ~= gained then list.lost[lost], list.gained[gained] = true, true end
    end
  end
  return edited
end

---Whether entries seem to have moved: one has gained a value that another has lost, or entries were edited and the
---length changed too.
---@param list lob.ListEdit
---@return boolean
local function has_shifted(list)
  for field in next, list.gained do
    if list.resized or list.lost[field] then return true end
  end
  return list.resized and next(list.entries) ~= nil or false
end

---@param base lob.Graph
---@param run_changes table<integer, any>
---@param through_objects boolean whether changes in and below engine objects count
---@return table<integer, true> the nodes that the run has changed, and their ancestors
local function changed_subtrees(base, run_changes, through_objects)
  local changed_within = {}
  for number = #base.nodes, 1, -1 do
    local counts = through_objects or not Graph.is_object(base.nodes[number])
    changed_within[number] = counts and (changed_within[number] or run_changes[number] ~= nil) or nil
    if changed_within[number] then changed_within[base.parents[number]] = true end
  end
  return changed_within
end

---Whether the run has changed the list, or anything in its entries.
---@param base lob.Graph
---@param number integer
---@param changed_within table<integer, true>
---@return boolean
local function has_changed_within(base, number, changed_within)
  for key, value in next, base.slots[number] do
    if changed_within[base.numbers[value]] and is_entry(base, number, key) then return true end
  end
  return changed_within[number] or false
end

---Raises a conflict if the edit rearranges a list that the run has changed. Appending is allowed when only engine
---objects have changed: new bodies may follow bodies that have moved.
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entry_of table<integer, integer>
---@param run_changes table<integer, any> the nodes whose own slots the run has changed
---@return table<any, string> shifted entries that seem to have moved, each with the reason to give if the run holds it
function list_edits.check(base, edits, entry_of, run_changes)
  local edited, shifted = group_by_list(base, edits, entry_of), {}
  if not next(edited) then return shifted end
  local in_tables, anywhere = changed_subtrees(base, run_changes, false), changed_subtrees(base, run_changes, true)
  for number, list in pairs(edited) do
    local part = list.resized and "the length of " or list.rewritten and "" or "the order in "
    local reason, shifts = part .. base:name(number) .. " changed", has_shifted(list)
    local has_new_entries = type(base.nodes[number]) == "table" and (list.resized or list.rewritten)
    if has_new_entries and has_changed_within(base, number, in_tables) then Graph.raise_conflict(reason) end
    if shifts and has_changed_within(base, number, anywhere) then Graph.raise_conflict(reason) end
    for entry in next, shifts and list.entries or {} do shifted[entry] = reason end
  end
  return shifted
end

return list_edits
