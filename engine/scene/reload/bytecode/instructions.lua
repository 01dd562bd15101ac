-- Lua 5.4's instructions, as far as a reload needs to read them.

local instructions = {
  MOVE = 0, LOADI = 1, LOADF = 2, LOADK = 3, LOADFALSE = 5, LOADTRUE = 7, GETUPVAL = 9, SETUPVAL = 10, GETTABUP = 11,
  GETTABLE = 12, GETI = 13, GETFIELD = 14, SETTABUP = 15, SETTABLE = 16, SETFIELD = 18, NEWTABLE = 19, SELF = 20,
  ADDI = 21, ADDK = 22, BXORK = 31, ADD = 34, MMBIN = 46, MMBINK = 48, UNM = 49, LEN = 52, CONCAT = 53, JMP = 56,
  TEST = 66, TESTSET = 67, CALL = 68, TAILCALL = 69, FORPREP = 74, TFORPREP = 75, TFORCALL = 76, TFORLOOP = 77,
  SETLIST = 78, VARARG = 80, EXTRAARG = 82,
}

---@class lob.Instruction
---@field code integer
---@field a integer
---@field b integer
---@field c integer
---@field bx integer
---@field k boolean for a store, that C is a constant and not a register

---Goes through them in order, filling in the same table for each.
---@param prototype lob.Prototype
---@return fun(): lob.Instruction?
function instructions.of(prototype)
  local position, it = 1, {}
  return function()
    if position > #prototype.instructions then return nil end
    local word
    word, position = string.unpack("=I4", prototype.instructions, position)
    it.code, it.a, it.b, it.c = word & 0x7f, word >> 7 & 0xff, word >> 16 & 0xff, word >> 24
    it.bx, it.k = word >> 15, word & 0x8000 ~= 0
    return it
  end
end

---The number, string or boolean that the instruction loads into register A, if it loads one.
---@param it lob.Instruction
---@param constants table<integer, any>
---@return any
function instructions.literal(it, constants)
  local code, signed = it.code, it.bx - 0xffff
  if code == instructions.LOADI then return signed end
  if code == instructions.LOADF then return signed + 0.0 end
  if code == instructions.LOADK then return constants[it.bx] end
  if code == instructions.LOADFALSE or code == instructions.LOADTRUE then return code == instructions.LOADTRUE end
end

---@param it lob.Instruction
---@param constants table<integer, any>
---@param upvalues string[]
---@return string? the variable, field or method that the instruction loads into register A
function instructions.name_read(it, constants, upvalues)
  local code = it.code
  if code == instructions.GETUPVAL then return upvalues[it.b + 1] end
  if code == instructions.GETTABUP or code == instructions.GETFIELD or code == instructions.SELF and it.k then
    return constants[it.c]
  end
end

---@param it lob.Instruction
---@param constants table<integer, any>
---@param upvalues string[]
---@return string? the variable or field that the instruction assigns
function instructions.name_written(it, constants, upvalues)
  if it.code == instructions.SETUPVAL then return upvalues[it.b + 1] end
  if it.code == instructions.SETTABUP or it.code == instructions.SETFIELD then return constants[it.b] end
end

---False for stores, jumps, tests, returns, loops, and the marks that follow arithmetic.
---@param it lob.Instruction
---@return boolean
function instructions.loads_a(it)
  local code, op = it.code, instructions
  return not (code == op.SETUPVAL or code >= op.SETTABUP and code <= op.SETFIELD
    or code >= op.MMBIN and code <= op.MMBINK or code > op.CONCAT and code <= op.TEST
    or code > op.TAILCALL and code <= op.TFORLOOP or code == op.EXTRAARG)
end

return instructions
