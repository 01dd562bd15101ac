-- Code that only the run has called, such as `speed = 5` in a function that starts a level, leaves values that the
-- comparison of set-ups cannot see. This finds the assignments whose value an edit has changed.

---@type lob.Engine
local engine = ...

local Code, op = engine.require("keep/code"), engine.require("keep/instructions")

---A value that the code gives to a variable or field of some name.
---@class lob.Assignment
---@field name string
---@field value any nil if it takes a run to know
---@field is_literal boolean it is written in the function, rather than copied from a variable

local assignments = {}

local MAKERS = { vec2 = true, vec3 = true, vec4 = true, color = true }
local LEAVES_A = { [op.SETTABLE] = true, [op.SETI] = true, [op.JMP] = true, [op.EXTRAARG] = true }

---@param values table<integer, any> by register
---@param first integer
---@param count integer
---@return any[]? nil unless all are known
local function known_list(values, first, count)
  local list = {}
  for i = 1, count do
    list[i] = values[first + i - 1]
    if list[i] == nil then return nil end
  end
  return count > 0 and list or nil
end

---@param name? string of the function called
---@param arguments? any[]
---@return any
local function made(name, arguments)
  if not MAKERS[name] or not arguments then return nil end
  local ok, value = pcall(engine.lob[name], table.unpack(arguments))
  return ok and value or nil
end

---What the instruction leaves in register A, where that can be told without running it.
---@param it lob.Instruction
---@param values table<integer, any>
---@param callee? string
---@param constants table<integer, any>
---@return any
local function result(it, values, callee, constants)
  if it.code == op.MOVE then return values[it.b] end
  if it.code == op.UNM then return type(values[it.b]) == "number" and -values[it.b] or nil end
  if it.code == op.SETLIST then return it.c == 0 and known_list(values, it.a + 1, it.b) or nil end
  if it.code == op.CALL then return made(callee, known_list(values, it.a + 1, it.b - 1)) end
  return op.literal(it, constants)
end

---Follows values through the registers, taking the instructions in order and ignoring jumps.
---@param prototype lob.Prototype
---@param upvalues string[] their names
---@param variables table<string, any> the values of those that are edited
---@param note fun(name: string, value: any)
local function read(prototype, upvalues, variables, note)
  local constants, values, names = engine.constants(prototype.constants), {}, {}
  for it in op.of(prototype) do
    local code, a = it.code, it.a
    if code == op.SETUPVAL then
      note(upvalues[it.b + 1], values[a])
    elseif code == op.SETFIELD or code == op.SETTABUP then
      note(constants[it.b], (it.k and constants or values)[it.c])
    elseif code == op.GETUPVAL or code == op.GETFIELD or code == op.GETTABUP then
      names[a] = code == op.GETUPVAL and upvalues[it.b + 1] or constants[it.c]
      values[a] = variables[names[a]]
    elseif not LEAVES_A[code] then
      values[a], names[a] = result(it, values, names[a], constants), nil
    end
  end
end

---@param value any
---@return string
local function text_of(value)
  if type(value) ~= "table" then return type(value) .. tostring(value) end
  local parts = {}
  for i, part in ipairs(value) do parts[i] = text_of(part) end
  return "{" .. table.concat(parts, " ") .. "}"
end

---Adds to `outdated` the assignments that only the old side makes, to names that the new side gives something else.
---@param old [lob.Prototype[], table<string, any>] prototypes, and the variables that they see
---@param new [lob.Prototype[], table<string, any>]
---@param outdated table<string, lob.Assignment[]>
local function compare(old, new, outdated)
  local counts, found, reassigned = {}, {}, {}
  for step, side in next, { [1] = old, [-1] = new } do
    local function note(name, value)
      local text = name .. "=" .. text_of(value)
      counts[text] = (counts[text] or 0) + step
      found[text] = { name = name, value = value, is_literal = next(side[2]) == nil }
    end
    for _, prototype in ipairs(side[1]) do read(prototype, Code.upvalue_names(prototype), side[2], note) end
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
---@return table<string, any> before, table<string, any> after the plain values of edited variables and fields, by name
local function edited_variables(base, edits)
  local before, after = {}, {}
  for _, edit in ipairs(edits) do
    local name = base:slot_name(edit.number, edit.key)
    local kind = type(edit.old)
    if type(name) == "string" and not edit.is_code and (kind == "number" or kind == "string" or kind == "boolean") then
      before[name], after[name] = edit.old, engine.serial(edit.new) == 0 and edit.new or nil
    end
  end
  return before, after
end

---@param code lob.Code
---@param base lob.Graph
---@param edits lob.Edit[]
---@return table<string, lob.Assignment[]> by name
function assignments.outdated(code, base, edits)
  local outdated, before, after = {}, edited_variables(base, edits)
  compare({ code.removed, {} }, { code.added, {} }, outdated)
  local readers = code:mentioning(before)
  compare({ readers, before }, { readers, after }, outdated)
  -- A table of settings is often copied whole, with no name in the code.
  for _, edit in ipairs(edits) do
    if before[edit.key] ~= nil and type(base.nodes[edit.number]) == "table" then
      outdated[edit.key] = outdated[edit.key] or { { name = edit.key, value = edit.old, is_literal = false } }
    end
  end
  return outdated
end

---It goes only as deep as the lists written in the code.
---@param given any
---@param value any
---@return boolean
local function matches(given, value)
  if type(given) ~= "table" then return rawequal(given, value) or engine.same(given, value) end
  if type(value) ~= "table" then return false end
  for i, part in ipairs(given) do
    if not matches(part, rawget(value, i)) then return false end
  end
  return rawlen(value) == #given
end

---Whether a slot holds what one of the assignments put there. An engine object that the run made keeps the options of
---its time when a variable changes, or no slider could move while there was a shot in the air.
---@param list lob.Assignment[]
---@param value any
---@param is_object boolean
---@return boolean
function assignments.gave(list, value, is_object)
  for _, assignment in ipairs(list) do
    if (assignment.is_literal or not is_object) and matches(assignment.value, value) then return true end
  end
  return false
end

return assignments
