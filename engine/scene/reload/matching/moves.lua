-- Finds the variables and fields that an edit has moved: between locals, globals, modules and other tables. One that
-- has gone from its place is the same as one that has appeared elsewhere, if they alone have that name, and the code
-- has kept some use of it.

---@type lob.Engine
local engine = ...

---A variable, or a field of a table that is in no list. A field that set-up leaves nil is one if code assigns it.
---@class lob.Place
---@field number integer
---@field key any
---@field name string
---@field file? string of a variable

---One set-up, as seen from the other.
---@class lob.Side
---@field program lob.Program
---@field changed lob.Prototype[] its prototypes that the other lacks
---@field counterparts table<any, any>
---@field moved? table<any, table<any, true>>
---@field other lob.Program
local Side = {}
Side.__index = Side

---Whether the slot has no counterpart, and is no end of a move.
---@param number integer
---@param key any
---@return boolean
function Side:is_alone(number, key)
  local node, other = self.program.graph.nodes[number], self.other.graph
  local counterpart = other.numbers[self.counterparts[node]]
  if self.moved[node] and self.moved[node][key] then return false end
  return not counterpart or type(node) == "table" and other.slots[counterpart][key] == nil
end

---Whether the other side's code assigns the slot's counterpart, which is then there although set-up leaves it nil.
---@param place lob.Place
---@return boolean
function Side:is_assigned_opposite(place)
  local counterpart = self.other.graph.numbers[self.counterparts[self.program.graph.nodes[place.number]]]
  return counterpart ~= nil and self.other:uses_slot(counterpart, place.key, true)
end

---@param place lob.Place
---@return boolean
function Side:is_in_unmatched_table(place)
  local node = self.program.graph.nodes[place.number]
  return type(node) == "table" and not self.counterparts[node]
end

---@param renames table<string, string>
---@return table<string, lob.Place[]> the places that only this side has, by their new name
---@return string[] names in the graph's order
function Side:lone_places(renames)
  local graph, places, names = self.program.graph, {}, {}
  local function add(number, key, file)
    local name = self:is_alone(number, key) and graph:slot_name(number, key)
    if type(name) ~= "string" or name == "_ENV" then return end
    name = renames[name] or name
    if not places[name] then places[name], names[#names + 1] = {}, name end
    table.insert(places[name], { number = number, key = key, name = name, file = file })
  end
  local entry_of, is_added = graph:enclosing_entries(), {}
  for number, node in ipairs(graph.nodes) do
    if type(node) == "table" and not entry_of[number] then
      for key in pairs(graph.slots[number]) do
        if type(key) == "string" then add(number, key) end
      end
    elseif type(node) == "userdata" and not self.counterparts[node] and engine.kind(node) == "upvalue" then
      add(number, 1, self.program.of_closure[graph.nodes[graph.parents[number]]].source)
    end
  end
  for _, prototype in ipairs(self.changed) do
    for _, slot in ipairs(self.program:accesses(prototype)) do
      local text = slot.is_write and type(graph.nodes[slot.number]) == "table" and slot.number .. slot.key
      if text and graph.slots[slot.number][slot.key] == nil and not is_added[text] then
        add(slot.number, slot.key)
        is_added[text] = true
      end
    end
  end
  return places, names
end

---@param places lob.Place[]
---@param file? string
---@return lob.Place? the only one that is still alone, or the only such variable of that file
function Side:only(places, file)
  local found
  for _, place in ipairs(places) do
    if (not file or place.file == file) and self:is_alone(place.number, place.key)
      and not self:is_assigned_opposite(place) then
      if found then return nil end
      found = place
    end
  end
  return found
end

---Makes one pass, and says whether it found any: each can make another name unique.
---@param matching lob.Matching
---@return boolean
return function(matching)
  local code, has_found = matching.code, false
  if not code.removed[1] and not code.added[1] then return false end
  ---@type lob.Side
  local old = { program = code.old, changed = code.removed, counterparts = matching.new_of, other = code.new }
  ---@type lob.Side
  local new = { program = code.new, changed = code.added, counterparts = matching.old_of, other = code.old }
  for _, side in ipairs{ old, new } do setmetatable(side, Side).moved = matching.moved end
  local gone, names = old:lone_places(code.renames)
  local appeared = names[1] and new:lone_places({})
  local function move(name, file)
    local from, to = old:only(gone[name], file), new:only(appeared[name], file)
    -- A deleted table and a new one may well have a field's name in common.
    if not from or not to or old:is_in_unmatched_table(from) and new:is_in_unmatched_table(to) then return end
    local are_variables = from.file and to.file
    local old_name = matching.base:slot_name(from.number, from.key)
    if not are_variables and code:continuity(old_name, name) == 0 then return end
    matching:add_move{ number = from.number, key = from.key, new_number = to.number, new_key = to.key }
    matching:match_by_name()
    has_found = true
  end
  for _, name in ipairs(names) do
    if appeared[name] then
      move(name)
      local is_tried = {}
      for _, place in ipairs(gone[name]) do
        if place.file and not is_tried[place.file] then move(name, place.file) end
        is_tried[place.file or false] = true
      end
    end
  end
  return has_found
end
