-- Decodes Lua 5.4's instructions, as far as a reload needs them. The opcodes and operands are those of Lua's
-- lopcodes.h.

local instructions = {
  MOVE = 0, LOADI = 1, LOADF = 2, LOADK = 3, LOADFALSE = 5, LOADTRUE = 7, GETUPVAL = 9, SETUPVAL = 10, GETTABUP = 11,
  GETTABLE = 12, GETI = 13, GETFIELD = 14, SETTABUP = 15, SETTABLE = 16, SETFIELD = 18, NEWTABLE = 19, SELF = 20,
  ADDI = 21, ADDK = 22, BXORK = 31, ADD = 34, MMBIN = 46, MMBINK = 48, UNM = 49, LEN = 52, CONCAT = 53, JMP = 56,
  TEST = 66, TESTSET = 67, CALL = 68, TAILCALL = 69, FORPREP = 74, TFORPREP = 75, TFORCALL = 76, TFORLOOP = 77,
  SETLIST = 78, VARARG = 80, EXTRAARG = 82,
}

---@class lob.Instruction
---@field opcode integer
---@field a integer
---@field b integer
---@field c integer
---@field bx integer
---@field k boolean in a store, whether C indexes a constant rather than a register

---Iterates over a prototype's instructions. Every iteration returns the same table, refilled.
---@param prototype lob.Prototype
---@return fun(): lob.Instruction?
function instructions.of(prototype)
  local position, inst = 1, {}
  return function()
    if position > #prototype.instructions then return nil end
    local word
    word, position = string.unpack("=I4", prototype.instructions, position)
    inst.opcode, inst.a, inst.b, inst.c = word & 0x7f, word >> 7 & 0xff, word >> 16 & 0xff, word >> 24
    inst.bx, inst.k = word >> 15, word & 0x8000 ~= 0
    return inst
  end
end

---The number, string or boolean that the instruction loads into register A, if it loads one.
---@param inst lob.Instruction
---@param constants table<integer, any>
---@return any
function instructions.literal(inst, constants)
  local opcode, signed = inst.opcode, inst.bx - 0xffff
  if opcode == instructions.LOADI then return signed end
  if opcode == instructions.LOADF then return signed + 0.0 end
  if opcode == instructions.LOADK then return constants[inst.bx] end
  if opcode == instructions.LOADFALSE or opcode == instructions.LOADTRUE then return opcode == instructions.LOADTRUE end
end

---@param inst lob.Instruction
---@param constants table<integer, any>
---@param upvalues string[]
---@return string? the variable, field or method that the instruction loads into register A
function instructions.name_read(inst, constants, upvalues)
  local opcode = inst.opcode
  if opcode == instructions.GETUPVAL then return upvalues[inst.b + 1] end
  if opcode == instructions.GETTABUP or opcode == instructions.GETFIELD or opcode == instructions.SELF and inst.k then
    return constants[inst.c]
  end
end

---@param inst lob.Instruction
---@param constants table<integer, any>
---@param upvalues string[]
---@return string? the variable or field that the instruction assigns
function instructions.name_written(inst, constants, upvalues)
  if inst.opcode == instructions.SETUPVAL then return upvalues[inst.b + 1] end
  if inst.opcode == instructions.SETTABUP or inst.opcode == instructions.SETFIELD then return constants[inst.b] end
end

---Whether the instruction writes register A. False for stores, jumps, tests, returns, loops, and the MMBIN instructions
---that follow arithmetic.
---@param inst lob.Instruction
---@return boolean
function instructions.writes_a(inst)
  local opcode, op = inst.opcode, instructions
  return not (opcode == op.SETUPVAL or opcode >= op.SETTABUP and opcode <= op.SETFIELD
    or opcode >= op.MMBIN and opcode <= op.MMBINK or opcode > op.CONCAT and opcode <= op.TEST
    or opcode > op.TAILCALL and opcode <= op.TFORLOOP or opcode == op.EXTRAARG)
end

return instructions
