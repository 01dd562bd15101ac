-- Entries of a list pair by place. That is right only while an edit leaves each entry in its place, or while nothing
-- that the run has done depends on which entry is which. A world's members count as a list too.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")

---What an edit did to one list.
---@class lob.ListEdit
---@field resized? true
---@field rewritten? true it has another plain entry
---@field entries table<any, true> those with an edit inside
---@field gone table<string, true> a field's name and value, for each that an entry lost
---@field came table<string, true> and for each that one gained

local lists = {}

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
---@return table<integer, integer> for each node, the nearest entry of a list that it is or that it lies in
function lists.entries(base)
  local entries = {}
  for number, parent in ipairs(base.parents) do
    if parent > 0 then entries[number] = is_entry(base, parent, base.keys[number]) and number or entries[parent] end
  end
  return entries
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
---@param entries table<integer, integer>
---@return table<integer, lob.ListEdit> by the list's number
local function gather(base, edits, entries)
  local edited = {}
  local function list_at(number)
    edited[number] = edited[number] or { entries = {}, gone = {}, came = {} }
    return edited[number]
  end
  for _, edit in ipairs(edits) do
    if is_entry(base, edit.number, edit.key) then
      list_at(edit.number)[(edit.old == nil or edit.new == nil) and "resized" or "rewritten"] = true
    end
    local entry = entries[edit.number]
    if entry then
      local list = list_at(base.parents[entry])
      local gone, came = field_text(edit.key, edit.old), field_text(edit.key, edit.new)
      list.entries[base.nodes[entry]] = true
      if gone ~= came then list.gone[gone], list.came[came] = true, true end
    end
  end
  return edited
end

---Whether entries seem to have changed places: one has gained what another has lost, or the length changed too.
---@param list lob.ListEdit
---@return boolean
local function has_shifted(list)
  for field in next, list.came do
    if list.resized or list.gone[field] then return true end
  end
  return list.resized and next(list.entries) ~= nil or false
end

---@param base lob.Graph
---@param changed table<integer, any>
---@param through_objects boolean
---@return table<integer, true> the nodes that the run has changed, or changed something in
local function touched_nodes(base, changed, through_objects)
  local touched = {}
  for number = #base.nodes, 1, -1 do
    local counts = through_objects or not Graph.is_object(base.nodes[number])
    touched[number] = counts and (touched[number] or changed[number] ~= nil) or nil
    if touched[number] then touched[base.parents[number]] = true end
  end
  return touched
end

---@param base lob.Graph
---@param number integer
---@param touched table<integer, true>
---@return boolean
local function is_touched(base, number, touched)
  for key, value in next, base.slots[number] do
    if touched[base.numbers[value]] and is_entry(base, number, key) then return true end
  end
  return touched[number] or false
end

---Replays if the edit rearranges a list that the run has changed. More bodies may follow those that have moved.
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entries table<integer, integer>
---@param changed table<integer, any> the nodes whose own slots the run has changed
---@return table<any, string> shifted entries that the run must not be holding, each with the reason for a replay
function lists.check(base, edits, entries, changed)
  local edited, shifted = gather(base, edits, entries), {}
  if not next(edited) then return shifted end
  local in_tables, anywhere = touched_nodes(base, changed, false), touched_nodes(base, changed, true)
  for number, list in pairs(edited) do
    local part = list.resized and "the length of " or list.rewritten and "" or "the order in "
    local reason, shifts = part .. base:name(number) .. " changed", has_shifted(list)
    local has_new_entries = type(base.nodes[number]) == "table" and (list.resized or list.rewritten)
    if has_new_entries and is_touched(base, number, in_tables) then Graph.replay(reason) end
    if shifts and is_touched(base, number, anywhere) then Graph.replay(reason) end
    for entry in next, shifts and list.entries or {} do shifted[entry] = reason end
  end
  return shifted
end

return lists
