-- Finds edits to level builders: functions that always reset a variable (`walls = {}`), or fill a list in a loop.
-- If a tick has called one, an edit to the function or to its inputs leaves the level stale.

---@type lob.Engine
local engine = ...

local CodeDiff = engine.require("scene/reload/bytecode/code_diff")
local op = engine.require("scene/reload/bytecode/instructions")

local ITERATORS = { gmatch = true, ipairs = true, pairs = true }

---A summary of one function's side effects.
---@class lob.Effects
---@field resets table<string, true> the variables and fields to which it always assigns a new table or world
---@field fills table<string, true> the lists that it adds to on every pass of a loop, or in a loop over edited data
---@field reads_edit? true
---@field passes_edit_to table<string, true> the names of the functions that it calls with edited data

---One pass of taint analysis over the instructions. A register is tainted if its value comes from an edited name.
---@param prototype lob.Prototype
---@param edited table<string, true>
---@param receives_edit? true the parameters are tainted
---@return lob.Effects
local function effects_of(prototype, edited, receives_edit)
  local constants, upvalues = engine.constants(prototype.constants), CodeDiff.upvalue_names(prototype)
  local effects, names, is_new, is_tainted = { resets = {}, fills = {}, passes_edit_to = {} }, {}, {}, {}
  -- The number of instructions left in the current loop, loop over tainted data, and conditional branch.
  local in_loop, in_edited_loop, in_branch = 0, 0, 0
  for register = 0, prototype.parameter_count - 1 do is_tainted[register] = receives_edit end
  for inst in op.of(prototype) do
    local opcode, a = inst.opcode, inst.a
    local read, written = op.name_read(inst, constants, upvalues), op.name_written(inst, constants, upvalues)
    local always_runs, is_call = in_loop <= 0 and in_branch <= 0, opcode == op.CALL or opcode == op.TAILCALL
    local filled = opcode == op.SETTABLE and names[a] or is_call and names[a] == "insert" and names[a + 1]
    if filled and (in_edited_loop > 0 or in_loop > 0 and in_branch <= 0) then effects.fills[filled] = true end
    if written then
      local is_reset = opcode == op.SETUPVAL and is_new[a] or opcode ~= op.SETUPVAL and not inst.k and is_new[inst.c]
      if is_reset and always_runs then effects.resets[written] = true end
    elseif is_call then
      for register = a + 1, a + math.max(inst.b - 1, 1) do
        if is_tainted[register] and names[a] then effects.passes_edit_to[names[a]] = true end
      end
      is_tainted[a] = ITERATORS[names[a]] and is_tainted[a + 1]
      names[a], is_new[a] = nil, names[a] == "world" and always_runs
    elseif op.writes_a(inst) and opcode ~= op.SETLIST then
      local propagates = opcode == op.MOVE or opcode == op.LEN or opcode >= op.GETTABLE and opcode <= op.GETFIELD
      if opcode == op.SELF then is_tainted[a + 1] = is_tainted[inst.b] end
      names[a], is_tainted[a] = read, edited[read] or propagates and is_tainted[inst.b]
      is_new[a] = opcode == op.NEWTABLE and always_runs or opcode == op.MOVE and is_new[inst.b]
      effects.reads_edit = effects.reads_edit or edited[read]
    end
    in_loop = math.max(in_loop - 1, (opcode == op.FORPREP or opcode == op.TFORPREP) and inst.bx or 0)
    local is_edited_loop = opcode == op.FORPREP and is_tainted[a + 1] or opcode == op.TFORPREP and is_tainted[a]
    in_edited_loop = math.max(in_edited_loop - 1, is_edited_loop and inst.bx or 0)
    in_branch = math.max(in_branch - 1, opcode == op.JMP and (a | inst.bx << 8) - 0xffffff or 0)
  end
  return effects
end

---@param diff lob.CodeDiff
---@param base lob.Graph
---@param edited table<string, true> the names of edited variables and fields
---@return table<string, true> reset the names of the variables and fields that the affected builders reset
---@return table<string, true> filled the names of the lists that they fill
return function(diff, base, edited)
  local reset, filled, callees = {}, {}, {}
  local function add(set, more)
    for name in next, more do set[name] = true end
  end
  local function add_effects(effects)
    add(reset, effects.resets)
    add(filled, effects.fills)
  end
  for _, prototype in ipairs(diff.removed) do add_effects(effects_of(prototype, edited)) end
  for _, prototype in ipairs(diff:prototypes_using(edited)) do
    local effects = effects_of(prototype, edited)
    if effects.reads_edit then add_effects(effects) end
    add(callees, effects.passes_edit_to)
  end
  for number, node in ipairs(next(callees) and base.nodes or {}) do
    local is_lua = type(node) == "function" and engine.kind(node) == "function"
    if is_lua and callees[base:slot_name(base.parents[number], base.keys[number])] then
      add_effects(effects_of(diff:prototype_of(node), edited, true))
    end
  end
  return reset, filled
end
