-- Finds table initializers in bytecode: which fields a function assigns in each table, and from which expressions.

---@type lob.Engine
local engine = ...

local ValueNumbering = engine.require("scene/reload/bytecode/value_numbering")
local op = engine.require("scene/reload/bytecode/instructions")

---The fields that a function assigns in one table: a new table, a parameter, or the result of a call.
---@class lob.Initializer
---@field fields table<string, lob.ValueNumber>
---@field size integer the number of fields
---@field read table<string, true> fields that are read before they are assigned
---@field updates? true it assigns a field that it has read, so it updates an existing table
---@field is_new? boolean the function makes the table
---@field consumer? string the engine function that is passed the table as its options
---@field code_hash integer of its function
---@field old? lob.Initializer its version before the edit

local initializers = {}

---The kind of object that each method of a world makes.
initializers.OBJECT_KINDS = {
  body = "body", collider = "collider", particles = "particles", spring = "link", rod = "link", rope = "link",
}

local consumers = { aim = true, emit = true, predict = true, raycast = true, with = true }
for _, names in ipairs{ initializers.OBJECT_KINDS, engine.lob.gfx, engine.lob.screen } do
  for name in next, names do consumers[name] = true end
end

---A text of the field names, in sorted order, and optionally of their value numbers.
---@param initializer lob.Initializer
---@param with_values? boolean
---@return string
function initializers.signature(initializer, with_values)
  local parts = {}
  for name, value_number in pairs(initializer.fields) do
    parts[#parts + 1] = with_values and name .. "=" .. value_number or name
  end
  return table.concat(parts, " ")
end

---@param initializer lob.Initializer
---@param name string
---@param value_number lob.ValueNumber
local function assign(initializer, name, value_number)
  initializer.updates = initializer.updates or initializer.read[name]
  if not initializer.fields[name] then
    initializer.fields[name], initializer.size = value_number, initializer.size + 1
  end
end

---For each new table passed to a call, notes its consumer, and makes its fields part of the argument's value number.
---@param inst lob.Instruction a call
---@param callee? string
---@param tables table<integer, lob.Initializer>
---@param numbering lob.ValueNumbering
local function note_arguments(inst, callee, tables, numbering)
  for register = inst.a + 1, inst.b == 0 and numbering.top or inst.a + inst.b - 1 do
    local initializer = tables[register]
    if initializer and initializer.is_new and callee ~= "setmetatable" then
      initializer.consumer = consumers[callee] and callee or nil
      local signature = initializers.signature(initializer, true)
      numbering.registers[register] = numbering:number_of(numbering.registers[register], signature)
    end
  end
end

---Tracks which table each register holds, in one pass that ignores jumps.
---@param prototype lob.Prototype
---@param numbering lob.ValueNumbering
---@param found lob.Initializer[] to add to
local function scan(prototype, numbering, found)
  local constants, tables, names = numbering.constants, {}, {}
  local function add_initializer(is_new)
    found[#found + 1] = { fields = {}, size = 0, read = {}, code_hash = prototype.code_hash, is_new = is_new }
    return found[#found]
  end
  for register = 0, prototype.parameter_count - 1 do tables[register] = add_initializer(false) end
  for inst in op.of(prototype) do
    local opcode, a, from = inst.opcode, inst.a, tables[inst.b]
    if opcode == op.GETFIELD and from and not from.fields[constants[inst.c]] then
      from.read[constants[inst.c]] = true
    end
    if opcode == op.CALL or opcode == op.TAILCALL then note_arguments(inst, names[a], tables, numbering) end
    if opcode == op.SETFIELD and tables[a] then
      if not inst.k or constants[inst.c] ~= nil then
        assign(tables[a], constants[inst.b], numbering:stored_value(inst))
      end
    elseif opcode == op.NEWTABLE then
      tables[a] = add_initializer(true)
    elseif opcode == op.CALL then
      tables[a] = names[a] == "setmetatable" and tables[a + 1] or add_initializer(false)
    elseif opcode == op.TFORCALL then
      for register = a + 4, a + 3 + inst.c do tables[register] = nil end
    elseif op.writes_a(inst) and opcode ~= op.SETLIST then
      if opcode == op.SELF then tables[a + 1] = nil end
      tables[a], names[a] = opcode == op.MOVE and from or nil, op.name_read(inst, constants, numbering.upvalues)
    end
    numbering:step(inst)
  end
end

---@param prototypes lob.Prototype[]
---@param numbers table passed to `ValueNumbering.new`
---@param edited? table<string, true> passed to `ValueNumbering.new`
---@return lob.Initializer[] without those that are empty or update an existing table
function initializers.of(prototypes, numbers, edited)
  local all, result = {}, {}
  for _, prototype in ipairs(prototypes) do scan(prototype, ValueNumbering.new(prototype, numbers, edited), all) end
  for _, initializer in ipairs(all) do
    if initializer.size > 0 and not initializer.updates then result[#result + 1] = initializer end
  end
  return result
end

return initializers
