-- Reads which fields code gives to each table that it fills in, and from what.

---@type lob.Engine
local engine = ...

local Formulas, op = engine.require("scene/reload/bytecode/value_numbering"), engine.require("scene/reload/bytecode/instructions")

---The fields that a function gives to one table: a new one, an argument, or the result of a call.
---@class lob.Layout
---@field fields table<string, lob.Formula>
---@field size integer
---@field read table<string, true> fields read before they were given
---@field updates? true it gives a field that it read first, so the table existed already
---@field is_new? boolean the function makes the table
---@field taker? string the engine's function that gets the table as its options
---@field code integer of its function
---@field old? lob.Layout the one that it has replaced

local layouts = {}

---The kind of object that each method of a world makes.
layouts.MAKERS = {
  body = "body", collider = "collider", particles = "particles", spring = "link", rod = "link", rope = "link",
}

local takers = { aim = true, emit = true, predict = true, raycast = true, with = true }
for _, names in ipairs{ layouts.MAKERS, engine.lob.gfx, engine.lob.screen } do
  for name in next, names do takers[name] = true end
end

---@param layout lob.Layout
---@param with_formulas? boolean
---@return string
function layouts.signature(layout, with_formulas)
  local parts = {}
  for name, formula in pairs(layout.fields) do parts[#parts + 1] = with_formulas and name .. "=" .. formula or name end
  return table.concat(parts, " ")
end

---@param layout lob.Layout
---@param name string
---@param formula lob.Formula
local function give(layout, name, formula)
  layout.updates = layout.updates or layout.read[name]
  if not layout.fields[name] then layout.fields[name], layout.size = formula, layout.size + 1 end
end

---A table's fields are part of the formula of a call that takes it.
---@param it lob.Instruction a call
---@param callee? string
---@param tables table<integer, lob.Layout>
---@param formulas lob.Formulas
local function hand_over(it, callee, tables, formulas)
  for register = it.a + 1, it.b == 0 and formulas.top or it.a + it.b - 1 do
    local layout = tables[register]
    if layout and layout.is_new and callee ~= "setmetatable" then
      layout.taker = takers[callee] and callee or nil
      formulas.registers[register] = formulas:expression(formulas.registers[register], layouts.signature(layout, true))
    end
  end
end

---Follows tables through the registers, taking the instructions in order and ignoring jumps.
---@param prototype lob.Prototype
---@param formulas lob.Formulas
---@param found lob.Layout[] to add to
local function read(prototype, formulas, found)
  local constants, tables, names = formulas.constants, {}, {}
  local function begin(is_new)
    found[#found + 1] = { fields = {}, size = 0, read = {}, code = prototype.code, is_new = is_new }
    return found[#found]
  end
  for register = 0, prototype.parameter_count - 1 do tables[register] = begin(false) end
  for it in op.of(prototype) do
    local code, a, from = it.code, it.a, tables[it.b]
    if code == op.GETFIELD and from and not from.fields[constants[it.c]] then from.read[constants[it.c]] = true end
    if code == op.CALL or code == op.TAILCALL then hand_over(it, names[a], tables, formulas) end
    if code == op.SETFIELD and tables[a] then
      if not it.k or constants[it.c] ~= nil then give(tables[a], constants[it.b], formulas:stored(it)) end
    elseif code == op.NEWTABLE then
      tables[a] = begin(true)
    elseif code == op.CALL then
      tables[a] = names[a] == "setmetatable" and tables[a + 1] or begin(false)
    elseif code == op.TFORCALL then
      for register = a + 4, a + 3 + it.c do tables[register] = nil end
    elseif op.loads_a(it) and code ~= op.SETLIST then
      if code == op.SELF then tables[a + 1] = nil end
      tables[a], names[a] = code == op.MOVE and from or nil, op.name_read(it, constants, formulas.upvalues)
    end
    formulas:follow(it)
  end
end

---@param prototypes lob.Prototype[]
---@param numbers table for formulas
---@param edited? table<string, true> likewise
---@return lob.Layout[] those that start a table off
function layouts.of(prototypes, numbers, edited)
  local all, starting = {}, {}
  for _, prototype in ipairs(prototypes) do read(prototype, Formulas.new(prototype, numbers, edited), all) end
  for _, layout in ipairs(all) do
    if layout.size > 0 and not layout.updates then starting[#starting + 1] = layout end
  end
  return starting
end

return layouts
