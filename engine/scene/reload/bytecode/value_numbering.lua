-- Local value numbering: gives each symbolic expression a number that does not depend on register allocation or on the
-- order of the constants. Equal numbers mean equal expressions, even where the value is known only at run time.

---@type lob.Engine
local engine = ...

local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local op = engine.require("scene/reload/bytecode/instructions")

---A literal's text, or an expression's number. Parameters have negative numbers.
---@alias lob.ValueNumber string|integer

---@class lob.ValueNumbering
---@field registers table<integer, lob.ValueNumber>
---@field constants table<integer, any>
---@field upvalues string[]
---@field numbers table<string|integer, integer> each expression's number, by its text; key 0 holds the count
---@field edited table<string, true> names whose reads get a different number than they would unedited
---@field top integer the register of the last call or `...`, where a variable-length list of values ends
local ValueNumbering = {}
ValueNumbering.__index = ValueNumbering

---@param prototype lob.Prototype
---@param numbers table shared by all the numberings that are to be compared
---@param edited? table<string, true>
---@return lob.ValueNumbering
function ValueNumbering.new(prototype, numbers, edited)
  local self = { registers = {}, numbers = numbers, edited = edited or {}, top = 0 }
  self.constants, self.upvalues = engine.constants(prototype.constants), CodeDiff.upvalue_names(prototype)
  for register = 0, prototype.parameter_count - 1 do self.registers[register] = -1 - register end
  return setmetatable(self, ValueNumbering)
end

---@param value any
---@return string
local function literal(value)
  return type(value) .. " " .. tostring(value)
end

---@param ... any an operation and its operands
---@return integer
function ValueNumbering:number_of(...)
  local numbers, parts = self.numbers, table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  local text = table.concat(parts, ",")
  if not numbers[text] then
    numbers[0] = (numbers[0] or 0) + 1
    numbers[text] = numbers[0]
  end
  return numbers[text]
end

---@param inst lob.Instruction a store
---@return lob.ValueNumber
function ValueNumbering:stored_value(inst)
  return inst.k and literal(self.constants[inst.c]) or self.registers[inst.c] or 0
end

---The value number that the instruction writes to register A.
---@param inst lob.Instruction
---@return lob.ValueNumber
function ValueNumbering:result(inst)
  local opcode, registers = inst.opcode, self.registers
  local value, b = op.literal(inst, self.constants), registers[inst.b]
  if value ~= nil then return literal(value) end
  if opcode == op.MOVE or opcode == op.TESTSET then return b end
  local name = op.name_read(inst, self.constants, self.upvalues)
  if name then return self:number_of(name, opcode >= op.GETFIELD and b, self.edited[name]) end
  if opcode == op.CALL or opcode == op.SETLIST or opcode == op.CONCAT then
    local last = inst.b == 0 and self.top or inst.a + inst.b - (opcode == op.SETLIST and 0 or 1)
    return self:number_of(opcode, table.unpack(registers, inst.a, last))
  end
  if opcode >= op.ADDK and opcode <= op.BXORK then return self:number_of(opcode, b, self.constants[inst.c]) end
  if opcode == op.GETI or opcode >= op.ADDI and opcode < op.ADD then return self:number_of(opcode, b, inst.c) end
  if opcode == op.GETTABLE or opcode >= op.ADD and opcode < op.MMBIN then
    return self:number_of(opcode, b, registers[inst.c])
  end
  return self:number_of(opcode, opcode >= op.UNM and opcode < op.CONCAT and b)
end

---Updates the registers for one instruction. Call it for each in order; jumps are ignored.
---@param inst lob.Instruction
function ValueNumbering:step(inst)
  local opcode, a, registers = inst.opcode, inst.a, self.registers
  if opcode == op.FORPREP then
    registers[a + 3] = self:number_of(opcode, registers[a], registers[a + 1])
  elseif opcode == op.TFORPREP then
    registers[a + 4] = self:number_of("key", registers[a])
    registers[a + 5] = self:number_of("value", registers[a])
  elseif op.writes_a(inst) then
    local result = self:result(inst)
    if opcode == op.SELF then registers[a + 1] = registers[inst.b] end
    if opcode == op.CALL or opcode == op.VARARG then
      for i = 1, inst.c - 2 do registers[a + i] = self:number_of(i, result) end
      self.top = a
    end
    registers[a] = result
  end
end

return ValueNumbering
