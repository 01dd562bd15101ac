-- Finds the assignments whose value an edit has changed, by constant folding. Comparing set-ups misses those in code
-- that only the run calls, such as `speed = 5` in a function that starts a level.

---@type lob.Engine
local engine = ...

local folding = engine.require("scene/reload/bytecode/constant_folding")

---A value that the code gives to a variable or field of some name.
---@class lob.Assignment
---@field name string
---@field value any nil if it cannot be folded to a constant

local assignment_edits = {}

---@param value any
---@return string
local function text_of(value)
  if type(value) ~= "table" then return type(value) .. tostring(value) end
  local parts = {}
  for i, part in ipairs(value) do parts[i] = text_of(part) end
  return "{" .. table.concat(parts, " ") .. "}"
end

---Adds to `outdated` each assignment that only the old code makes, if the new code assigns another value to that name.
---@param old [lob.Prototype[], table<string, any>] prototypes, and the variables that they see
---@param new [lob.Prototype[], table<string, any>]
---@param outdated table<string, lob.Assignment[]>
local function compare(old, new, outdated)
  local counts, found, reassigned = {}, {}, {}
  for step, side in next, { [1] = old, [-1] = new } do
    local function note(name, value)
      local text = name .. "=" .. text_of(value)
      counts[text] = (counts[text] or 0) + step
      found[text] = { name = name, value = value }
    end
    for _, prototype in ipairs(side[1]) do folding.fold_assignments(prototype, side[2], note) end
  end
  for text, count in next, counts do reassigned[found[text].name] = reassigned[found[text].name] or count < 0 end
  for text, count in next, counts do
    local assignment = found[text]
    if count > 0 and assignment.value ~= nil and reassigned[assignment.name] then
      outdated[assignment.name] = outdated[assignment.name] or {}
      table.insert(outdated[assignment.name], assignment)
    end
  end
end

---@param base lob.Graph
---@param edits lob.Edit[]
---@return table<string, any> before the foldable old values of the edited variables and fields, by name
---@return table<string, any> after their foldable new values
local function edited_variables(base, edits)
  local before, after = {}, {}
  for _, edit in ipairs(edits) do
    local name = base:slot_name(edit.number, edit.key)
    if type(name) == "string" and not edit.is_code and folding.is_foldable(edit.old) then
      before[name], after[name] = edit.old, folding.is_foldable(edit.new) and edit.new or nil
    end
  end
  return before, after
end

---The variables and fields outside lists that can be folded as constants.
---@param base lob.Graph
---@param entry_of table<integer, integer>
---@return table<string, any> by name; false if the run has changed the value, or slots of one name disagree
local function constant_variables(base, entry_of)
  local constant = {}
  for number, node in ipairs(base.nodes) do
    if not entry_of[number] and (type(node) == "table" and rawlen(node) == 0 or engine.kind(node) == "upvalue") then
      local now = type(node) == "table" and node or base:read(number)
      for key, value in next, base.slots[number] do
        local name = type(value) ~= "function" and folding.is_foldable(value) and base:slot_name(number, key)
        local agrees = name and (constant[name] == nil or constant[name] == value) and rawget(now, key) == value
        if name then constant[name] = agrees and value end
      end
    end
  end
  return constant
end

---@param diff lob.CodeDiff
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entry_of table<integer, integer>
---@return table<string, lob.Assignment[]> by name
function assignment_edits.outdated(diff, base, edits, entry_of)
  local outdated, before, after = {}, edited_variables(base, edits)
  local readers, constant = diff:prototypes_using(before), nil
  local fallback = {
    __index = function(_, name)
      constant = constant or constant_variables(base, entry_of)
      return constant[name] or nil
    end,
  }
  local unedited = setmetatable({}, fallback)
  compare({ diff.removed, unedited }, { diff.added, unedited }, outdated)
  compare({ readers, setmetatable(before, fallback) }, { readers, setmetatable(after, fallback) }, outdated)
  -- A table of settings is often copied by a loop, so that no assignment in the code names the field.
  for _, edit in ipairs(edits) do
    if rawget(before, edit.key) ~= nil and type(base.nodes[edit.number]) == "table" then
      outdated[edit.key] = outdated[edit.key] or { { name = edit.key, value = edit.old } }
    end
  end
  return outdated
end

---Whether a live value equals a folded one. The recursion is only as deep as the list constructors in the code.
---@param folded any
---@param value any
---@return boolean
local function matches(folded, value)
  if type(folded) ~= "table" then return rawequal(folded, value) or engine.same(folded, value) end
  if type(value) ~= "table" then return false end
  for i, part in ipairs(folded) do
    if not matches(part, rawget(value, i)) then return false end
  end
  return rawlen(value) == #folded
end

---Whether one of the assignments stores this value.
---@param list lob.Assignment[]
---@param value any
---@return boolean
function assignment_edits.could_have_stored(list, value)
  for _, assignment in ipairs(list) do
    if matches(assignment.value, value) then return true end
  end
  return false
end

return assignment_edits
