-- A function that builds a level shows itself by starting afresh: `walls = {}`, whatever happens. If a tick has called
-- it, an edit to it or to what it reads would pass the level by.

---@type lob.Engine
local engine = ...

local Code, op = engine.require("keep/code"), engine.require("keep/instructions")

---What one function does.
---@class lob.Habits
---@field starts table<string, true> the variables and fields that always get a new table or world
---@field reads_edit? true
---@field hands_edit_to table<string, true> the functions that it calls with something edited, by name

---@param it lob.Instruction
---@return integer how many of the next instructions may not run
local function skipped_by(it)
  if it.code == op.JMP then return (it.a | it.bx << 8) - 0xffffff end
  return (it.code == op.FORPREP or it.code == op.TFORPREP) and it.bx or 0
end

---@param prototype lob.Prototype
---@param edited table<string, true>
---@return lob.Habits
local function habits_of(prototype, edited)
  local constants, upvalues = engine.constants(prototype.constants), Code.upvalue_names(prototype)
  local habits, names, is_fresh, is_edited, doubtful = { starts = {}, hands_edit_to = {} }, {}, {}, {}, 0
  for it in op.of(prototype) do
    local code, a = it.code, it.a
    local read, written = op.name_read(it, constants, upvalues), op.name_written(it, constants, upvalues)
    if written then
      local is_start = code == op.SETUPVAL and is_fresh[a] or code ~= op.SETUPVAL and not it.k and is_fresh[it.c]
      if is_start and doubtful <= 0 then habits.starts[written] = true end
    elseif code == op.CALL or code == op.TAILCALL then
      for register = a + 1, a + math.max(it.b - 1, 1) do
        if is_edited[register] and names[a] then habits.hands_edit_to[names[a]] = true end
      end
      names[a], is_fresh[a], is_edited[a] = nil, names[a] == "world" and doubtful <= 0, nil
    elseif op.loads_a(it) and code ~= op.SETLIST then
      local follows = code == op.MOVE or code >= op.GETTABLE and code <= op.GETFIELD
      names[a], is_edited[a] = read, edited[read] or follows and is_edited[it.b]
      is_fresh[a] = code == op.NEWTABLE and doubtful <= 0 or code == op.MOVE and is_fresh[it.b]
      habits.reads_edit = habits.reads_edit or edited[read]
    end
    doubtful = math.max(doubtful - 1, skipped_by(it))
  end
  return habits
end

---An edit within a list goes by the names that lead to the list, too.
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entries table<integer, integer>
---@return table<string, true>
local function edited_names(base, edits, entries)
  local names = {}
  for _, edit in ipairs(edits) do
    local number, key = edit.number, edit.key
    local is_in_list = entries[number] or type(key) == "number"
    while not edit.is_code and number > 0 do
      local name = base:slot_name(number, key)
      if type(name) == "string" then names[name] = true end
      if not is_in_list or engine.kind(base.nodes[number]) == "cell" then break end
      number, key = base.parents[number], base.keys[number]
    end
  end
  return names
end

---@param code lob.Code
---@param base lob.Graph
---@param edits lob.Edit[]
---@param entries table<integer, integer>
---@return table<string, true> the names of the variables and fields that hold what such functions have built
return function(code, base, edits, entries)
  local edited, built, callees = edited_names(base, edits, entries), {}, {}
  local function add(set, more)
    for name in next, more do set[name] = true end
  end
  for _, prototype in ipairs(code.removed) do add(built, habits_of(prototype, edited).starts) end
  for _, prototype in ipairs(code:mentioning(edited)) do
    local habits = habits_of(prototype, edited)
    if habits.reads_edit then add(built, habits.starts) end
    add(callees, habits.hands_edit_to)
  end
  for number, node in ipairs(next(callees) and base.nodes or {}) do
    local is_lua = type(node) == "function" and engine.kind(node) == "function"
    if is_lua and callees[base:slot_name(base.parents[number], base.keys[number])] then
      add(built, habits_of(code:prototype_of(node), edited).starts)
    end
  end
  return built
end
