-- Finds edits to calls of `lob.tween`. A tween under way has its own copy of the arguments, which a merge cannot
-- update.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local op = engine.require("scene/reload/bytecode/instructions")

---An instruction's literal operands, which do not depend on register allocation or on the order of the constants.
---@param inst lob.Instruction
---@param constants table<integer, any>
---@return any, any
local function operands(inst, constants)
  local opcode = inst.opcode
  if opcode == op.ADDI then return inst.c end
  if opcode == op.SETFIELD then return constants[inst.b], inst.k and constants[inst.c] end
  if opcode == op.GETTABUP or opcode == op.GETFIELD or opcode >= op.ADDK and opcode <= op.BXORK then
    return constants[inst.c]
  end
  return op.literal(inst, constants)
end

---For each call of a field named `tween`, adds `step` to the count under a text of the instructions for its arguments.
---@param prototype lob.Prototype
---@param counts table<string, integer>
---@param step integer
local function count_calls(prototype, counts, step)
  local constants, register, text = engine.constants(prototype.constants), nil, {}
  for inst in op.of(prototype) do
    if inst.a == register and (inst.opcode == op.CALL or inst.opcode == op.TAILCALL) then
      local call = table.concat(text, " ")
      counts[call], register = (counts[call] or 0) + step, nil
    elseif register then
      local first, second = operands(inst, constants)
      text[#text + 1] = string.format("%d %s %s", inst.opcode, first, second)
    elseif inst.opcode == op.GETFIELD and constants[inst.c] == "tween" then
      register, text = inst.a, {}
    end
  end
end

---Raises a conflict if the edit changes a call of `lob.tween` while a tween that the run started is under way.
---@param diff lob.CodeDiff
---@param jobs lob.Jobs
return function(diff, jobs)
  local newest, counts = jobs.tweens[#jobs.tweens], {}
  if not newest or newest.start == 0 then return end
  for _, prototype in ipairs(diff.removed) do count_calls(prototype, counts, 1) end
  for _, prototype in ipairs(diff.added) do count_calls(prototype, counts, -1) end
  for _, count in next, counts do
    if count > 0 then Graph.raise_conflict("a tween changed while under way") end
  end
end
