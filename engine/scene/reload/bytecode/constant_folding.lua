-- Works out the values that code gives to variables and fields, where that takes no run: from literals, known
-- variables, arithmetic and the functions that have no effects.

---@type lob.Engine
local engine = ...

local Code, op = engine.require("scene/reload/bytecode/code_diff"), engine.require("scene/reload/bytecode/instructions")

local values = {}

local MAKERS = { "vec2", "vec3", "vec4", "color" }
local MATH = { "abs", "atan", "ceil", "cos", "exp", "floor", "log", "max", "min", "rad", "sin", "sqrt", "tan" }

---@type table<string, function>, table<string, true>
local pure, simple_kinds = {}, { number = true, string = true, boolean = true }
for _, name in ipairs(MAKERS) do pure[name], simple_kinds[name] = engine.lob[name], true end
for _, name in ipairs(MATH) do pure[name] = math[name] end

---In the order of their instructions.
local OPERATORS = {
  function(a, b) return a + b end, function(a, b) return a - b end, function(a, b) return a * b end,
  function(a, b) return a % b end, function(a, b) return a ^ b end, function(a, b) return a / b end,
  function(a, b) return a // b end,
}

---Whether it is a value that this file can reckon with.
---@param value any
---@return boolean
function values.is_simple(value)
  return simple_kinds[engine.kind(value)] or false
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
local function call(callee, arguments)
  if not callee or not arguments then return nil end
  if pure[callee] then return pure[callee](table.unpack(arguments)) end
  return type(arguments[1]) == "userdata" and arguments[1][callee](table.unpack(arguments)) or nil
end

---What the instruction leaves in register A. It may raise an error, as the code itself would.
---@param it lob.Instruction
---@param registers table<integer, any>
---@param callee? string
---@param constants table<integer, any>
---@return any
local function result(it, registers, callee, constants)
  local code, b = it.code, registers[it.b]
  if code == op.SETLIST then return it.c == 0 and known_list(registers, it.a + 1, it.b) or nil end
  if code == op.CALL then return call(callee, known_list(registers, it.a + 1, it.b - 1)) end
  if code == op.CONCAT then
    local parts = known_list(registers, it.a, it.b)
    return parts and table.concat(parts)
  end
  if code < op.ADDI or b == nil then return op.literal(it, constants) end
  if code == op.UNM then return -b end
  if code == op.ADDI then return b + (it.c - 0x7f) end
  local with_constant, with_register = OPERATORS[code - op.ADDK + 1], OPERATORS[code - op.ADD + 1]
  return with_constant and with_constant(b, constants[it.c]) or with_register and with_register(b, registers[it.c])
end

---Follows values through the registers, taking the instructions in order and ignoring jumps.
---@param prototype lob.Prototype
---@param variables table<string, any> the values of variables and fields, by name
---@param note fun(name: string, value: any) gets each assignment, with nil if it takes a run to know the value
function values.read(prototype, variables, note)
  local constants, upvalues = engine.constants(prototype.constants), Code.upvalue_names(prototype)
  local registers, names = {}, {}
  for it in op.of(prototype) do
    local code, a = it.code, it.a
    local read, written = op.name_read(it, constants, upvalues), op.name_written(it, constants, upvalues)
    if code == op.SETUPVAL then
      note(written --[[@as string]], registers[a])
    elseif written then
      note(written, (it.k and constants or registers)[it.c])
    elseif read then
      if code == op.SELF then registers[a + 1] = registers[it.b] end
      registers[a], names[a] = variables[read], read
    elseif code == op.MOVE then
      registers[a], names[a] = registers[it.b], nil
    elseif op.loads_a(it) then
      local is_known, value = pcall(result, it, registers, names[a], constants)
      registers[a], names[a] = nil, nil
      if is_known then registers[a] = value end
    end
  end
end

return values
