-- Constant folding and propagation: computes the values that code assigns to variables and fields, where they follow
-- from literals, known variables, arithmetic and pure functions.

---@type lob.Engine
local engine = ...

local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local op = engine.require("scene/reload/bytecode/instructions")

local folding = {}

local CONSTRUCTORS = { "vec2", "vec3", "vec4", "color" }
local MATH = { "abs", "atan", "ceil", "cos", "exp", "floor", "log", "max", "min", "rad", "sin", "sqrt", "tan" }

---@type table<string, function>, table<string, true>
local pure, foldable_kinds = {}, { number = true, string = true, boolean = true }
for _, name in ipairs(CONSTRUCTORS) do pure[name], foldable_kinds[name] = engine.lob[name], true end
for _, name in ipairs(MATH) do pure[name] = math[name] end

---In the order of their opcodes, from ADD and from ADDK.
local OPERATORS = {
  function(a, b) return a + b end, function(a, b) return a - b end, function(a, b) return a * b end,
  function(a, b) return a % b end, function(a, b) return a ^ b end, function(a, b) return a / b end,
  function(a, b) return a // b end,
}

---Whether the value is a number, string, boolean, vector or colour.
---@param value any
---@return boolean
function folding.is_foldable(value)
  return foldable_kinds[engine.kind(value)] or false
end

---@param registers table<integer, any>
---@param first integer
---@param count integer
---@return any[]? nil unless all are known
local function known_list(registers, first, count)
  local list = {}
  for i = 1, count do
    list[i] = registers[first + i - 1]
    if list[i] == nil then return nil end
  end
  return count > 0 and list or nil
end

---@param callee? string
---@param arguments? any[]
---@return any
local function fold_call(callee, arguments)
  if not callee or not arguments then return nil end
  if pure[callee] then return pure[callee](table.unpack(arguments)) end
  return type(arguments[1]) == "userdata" and arguments[1][callee](table.unpack(arguments)) or nil
end

---The value that the instruction writes to register A, or nil if unknown. May raise, as the code itself would.
---@param inst lob.Instruction
---@param registers table<integer, any>
---@param callee? string
---@param constants table<integer, any>
---@return any
local function fold(inst, registers, callee, constants)
  local opcode, b = inst.opcode, registers[inst.b]
  if opcode == op.SETLIST then return inst.c == 0 and known_list(registers, inst.a + 1, inst.b) or nil end
  if opcode == op.CALL then return fold_call(callee, known_list(registers, inst.a + 1, inst.b - 1)) end
  if opcode == op.CONCAT then
    local parts = known_list(registers, inst.a, inst.b)
    return parts and table.concat(parts)
  end
  if opcode < op.ADDI or b == nil then return op.literal(inst, constants) end
  if opcode == op.UNM then return -b end
  if opcode == op.ADDI then return b + (inst.c - 0x7f) end
  local with_constant, with_register = OPERATORS[opcode - op.ADDK + 1], OPERATORS[opcode - op.ADD + 1]
  return with_constant and with_constant(b, constants[inst.c]) or with_register and with_register(b, registers[inst.c])
end

---Propagates constants through the registers, in one pass that ignores jumps.
---@param prototype lob.Prototype
---@param variables table<string, any> the values of variables and fields, by name
---@param on_assignment fun(name: string, value: any) called for each assignment; `value` is nil if unknown
function folding.fold_assignments(prototype, variables, on_assignment)
  local constants, upvalues = engine.constants(prototype.constants), CodeDiff.upvalue_names(prototype)
  local registers, names = {}, {}
  for inst in op.of(prototype) do
    local opcode, a = inst.opcode, inst.a
    local read, written = op.name_read(inst, constants, upvalues), op.name_written(inst, constants, upvalues)
    if opcode == op.SETUPVAL then
      on_assignment(written --[[@as string]], registers[a])
    elseif written then
      on_assignment(written, (inst.k and constants or registers)[inst.c])
    elseif read then
      if opcode == op.SELF then registers[a + 1] = registers[inst.b] end
      registers[a], names[a] = variables[read], read
    elseif opcode == op.MOVE then
      registers[a], names[a] = registers[inst.b], nil
    elseif op.writes_a(inst) then
      local is_known, value = pcall(fold, inst, registers, names[a], constants)
      registers[a], names[a] = nil, nil
      if is_known then registers[a] = value end
    end
  end
end

return folding
