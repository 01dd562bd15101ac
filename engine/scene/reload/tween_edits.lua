-- A tween that the run has started holds its own copy of the arguments, so an edit to the call would pass it by.

---@type lob.Engine
local engine = ...

local Graph, op = engine.require("scene/reload/graph/graph"), engine.require("scene/reload/bytecode/instructions")

---What an instruction says, whichever registers it uses and wherever its constants sit.
---@param it lob.Instruction
---@param constants table<integer, any>
---@return any, any
local function operands(it, constants)
  local code = it.code
  if code == op.ADDI then return it.c end
  if code == op.SETFIELD then return constants[it.b], it.k and constants[it.c] end
  if code == op.GETTABUP or code == op.GETFIELD or code >= op.ADDK and code <= op.BXORK then return constants[it.c] end
  return op.literal(it, constants)
end

---Counts each call of a field named `tween`, by a text of how its arguments are worked out.
---@param prototype lob.Prototype
---@param counts table<string, integer>
---@param step integer
local function count_calls(prototype, counts, step)
  local constants, register, text = engine.constants(prototype.constants), nil, {}
  for it in op.of(prototype) do
    if it.a == register and (it.code == op.CALL or it.code == op.TAILCALL) then
      local call = table.concat(text, " ")
      counts[call], register = (counts[call] or 0) + step, nil
    elseif register then
      local first, second = operands(it, constants)
      text[#text + 1] = string.format("%d %s %s", it.code, first, second)
    elseif it.code == op.GETFIELD and constants[it.c] == "tween" then
      register, text = it.a, {}
    end
  end
end

---Replays if the edit changes a call of `lob.tween` while a tween that the run started is under way.
---@param code lob.Code
---@param jobs lob.Jobs
return function(code, jobs)
  local youngest, counts = jobs.tweens[#jobs.tweens], {}
  if not youngest or youngest.start == 0 then return end
  for _, prototype in ipairs(code.removed) do count_calls(prototype, counts, 1) end
  for _, prototype in ipairs(code.added) do count_calls(prototype, counts, -1) end
  for _, count in next, counts do
    if count > 0 then Graph.replay("a tween changed while under way") end
  end
end
