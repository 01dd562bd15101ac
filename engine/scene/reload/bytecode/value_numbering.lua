-- Says how code works out each value, whichever registers it uses and wherever its constants sit. Two values with the
-- same formula come from the same expression, even where it takes a run to know them.

---@type lob.Engine
local engine = ...

local Code, op = engine.require("scene/reload/bytecode/code_diff"), engine.require("scene/reload/bytecode/instructions")

---The text of a literal, or a number that stands for an expression.
---@alias lob.Formula string|integer

---@class lob.Formulas
---@field registers table<integer, lob.Formula>
---@field constants table<integer, any>
---@field upvalues string[]
---@field numbers table<string|integer, integer> of each expression's text; at 0, their count
---@field edited table<string, true> the variables and fields that count as others of the same name
---@field top integer the last call's register, where an open list of values ends
local Formulas = {}
Formulas.__index = Formulas

---@param prototype lob.Prototype
---@param numbers table shared by all the formulas that are to be compared
---@param edited? table<string, true>
---@return lob.Formulas
function Formulas.new(prototype, numbers, edited)
  local self = { registers = {}, numbers = numbers, edited = edited or {}, top = 0 }
  self.constants, self.upvalues = engine.constants(prototype.constants), Code.upvalue_names(prototype)
  for register = 0, prototype.parameter_count - 1 do self.registers[register] = -1 - register end
  return setmetatable(self, Formulas)
end

---@param value any
---@return string
local function literal(value)
  return type(value) .. " " .. tostring(value)
end

---@param ... any an operation and its operands
---@return integer
function Formulas:expression(...)
  local numbers, parts = self.numbers, table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  local text = table.concat(parts, ",")
  if not numbers[text] then
    numbers[0] = (numbers[0] or 0) + 1
    numbers[text] = numbers[0]
  end
  return numbers[text]
end

---@param it lob.Instruction a store
---@return lob.Formula
function Formulas:stored(it)
  return it.k and literal(self.constants[it.c]) or self.registers[it.c] or 0
end

---@param it lob.Instruction
---@return lob.Formula
function Formulas:result(it)
  local code, registers = it.code, self.registers
  local value, b = op.literal(it, self.constants), registers[it.b]
  if value ~= nil then return literal(value) end
  if code == op.MOVE or code == op.TESTSET then return b end
  local name = op.name_read(it, self.constants, self.upvalues)
  if name then return self:expression(name, code >= op.GETFIELD and b, self.edited[name]) end
  if code == op.CALL or code == op.SETLIST or code == op.CONCAT then
    local last = it.b == 0 and self.top or it.a + it.b - (code == op.SETLIST and 0 or 1)
    return self:expression(code, table.unpack(registers, it.a, last))
  end
  if code >= op.ADDK and code <= op.BXORK then return self:expression(code, b, self.constants[it.c]) end
  if code == op.GETI or code >= op.ADDI and code < op.ADD then return self:expression(code, b, it.c) end
  if code == op.GETTABLE or code >= op.ADD and code < op.MMBIN then return self:expression(code, b, registers[it.c]) end
  return self:expression(code, code >= op.UNM and code < op.CONCAT and b)
end

---Takes the instructions in order, ignoring jumps.
---@param it lob.Instruction
function Formulas:follow(it)
  local code, a, registers = it.code, it.a, self.registers
  if code == op.FORPREP then
    registers[a + 3] = self:expression(code, registers[a], registers[a + 1])
  elseif code == op.TFORPREP then
    registers[a + 4], registers[a + 5] = self:expression("key", registers[a]), self:expression("value", registers[a])
  elseif op.loads_a(it) then
    local result = self:result(it)
    if code == op.SELF then registers[a + 1] = registers[it.b] end
    if code == op.CALL or code == op.VARARG then
      for i = 1, it.c - 2 do registers[a + i] = self:expression(i, result) end
      self.top = a
    end
    registers[a] = result
  end
end

return Formulas
