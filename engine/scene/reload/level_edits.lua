-- A function that builds a level shows itself by starting afresh (`walls = {}`) or by filling a list in a loop,
-- whatever happens. If a tick has called it, an edit to it or to what it reads would pass the level by.

---@type lob.Engine
local engine = ...

local Code, op = engine.require("scene/reload/bytecode/code_diff"), engine.require("scene/reload/bytecode/instructions")

local ITERATORS = { gmatch = true, ipairs = true, pairs = true }

---What one function does.
---@class lob.Habits
---@field starts table<string, true> the variables and fields that always get a new table or world
---@field fills table<string, true> the lists that it adds to at each turn of a loop, or in one over something edited
---@field reads_edit? true
---@field hands_edit_to table<string, true> the functions that it calls with something edited, by name

---@param prototype lob.Prototype
---@param edited table<string, true>
---@param is_handed_edit? true
---@return lob.Habits
local function habits_of(prototype, edited, is_handed_edit)
  local constants, upvalues = engine.constants(prototype.constants), Code.upvalue_names(prototype)
  local habits, names, is_fresh, is_edited = { starts = {}, fills = {}, hands_edit_to = {} }, {}, {}, {}
  -- How many more instructions lie in a loop, in one over something edited, and behind a test.
  local looping, walking, branching = 0, 0, 0
  for register = 0, prototype.parameter_count - 1 do is_edited[register] = is_handed_edit end
  for it in op.of(prototype) do
    local code, a = it.code, it.a
    local read, written = op.name_read(it, constants, upvalues), op.name_written(it, constants, upvalues)
    local is_sure, is_call = looping <= 0 and branching <= 0, code == op.CALL or code == op.TAILCALL
    local filled = code == op.SETTABLE and names[a] or is_call and names[a] == "insert" and names[a + 1]
    if filled and (walking > 0 or looping > 0 and branching <= 0) then habits.fills[filled] = true end
    if written then
      local is_start = code == op.SETUPVAL and is_fresh[a] or code ~= op.SETUPVAL and not it.k and is_fresh[it.c]
      if is_start and is_sure then habits.starts[written] = true end
    elseif is_call then
      for register = a + 1, a + math.max(it.b - 1, 1) do
        if is_edited[register] and names[a] then habits.hands_edit_to[names[a]] = true end
      end
      is_edited[a] = ITERATORS[names[a]] and is_edited[a + 1]
      names[a], is_fresh[a] = nil, names[a] == "world" and is_sure
    elseif op.loads_a(it) and code ~= op.SETLIST then
      local follows = code == op.MOVE or code == op.LEN or code >= op.GETTABLE and code <= op.GETFIELD
      if code == op.SELF then is_edited[a + 1] = is_edited[it.b] end
      names[a], is_edited[a] = read, edited[read] or follows and is_edited[it.b]
      is_fresh[a] = code == op.NEWTABLE and is_sure or code == op.MOVE and is_fresh[it.b]
      habits.reads_edit = habits.reads_edit or edited[read]
    end
    looping = math.max(looping - 1, (code == op.FORPREP or code == op.TFORPREP) and it.bx or 0)
    local walks = code == op.FORPREP and is_edited[a + 1] or code == op.TFORPREP and is_edited[a]
    walking = math.max(walking - 1, walks and it.bx or 0)
    branching = math.max(branching - 1, code == op.JMP and (a | it.bx << 8) - 0xffffff or 0)
  end
  return habits
end

---@param code lob.Code
---@param base lob.Graph
---@param edited table<string, true> the names of edited variables and fields
---@return table<string, true> built the names of the variables and fields that such functions start afresh
---@return table<string, true> filled and of the lists that they fill
return function(code, base, edited)
  local built, filled, callees = {}, {}, {}
  local function add(set, more)
    for name in next, more do set[name] = true end
  end
  local function add_work(habits)
    add(built, habits.starts)
    add(filled, habits.fills)
  end
  for _, prototype in ipairs(code.removed) do add_work(habits_of(prototype, edited)) end
  for _, prototype in ipairs(code:mentioning(edited)) do
    local habits = habits_of(prototype, edited)
    if habits.reads_edit then add_work(habits) end
    add(callees, habits.hands_edit_to)
  end
  for number, node in ipairs(next(callees) and base.nodes or {}) do
    local is_lua = type(node) == "function" and engine.kind(node) == "function"
    if is_lua and callees[base:slot_name(base.parents[number], base.keys[number])] then
      add_work(habits_of(code:prototype_of(node), edited, true))
    end
  end
  return built, filled
end
