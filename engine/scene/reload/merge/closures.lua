-- Gives the new code to the closures that the run has made, and to the calls that its coroutines are suspended in.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local Program = engine.require("scene/reload/bytecode/program")
local find_successors = engine.require("scene/reload/bytecode/successors")
local suspended_calls = engine.require("scene/reload/bytecode/suspended_calls")

---@class lob.Renewal
---@field merge lob.Merge
---@field past lob.Past
---@field successors? table<lob.Prototype, lob.Prototype>
---@field renewed table<function, function> the new closure for each old one
local Renewal = {}
Renewal.__index = Renewal

---@param prototype lob.Prototype
function Renewal:add_conflict(prototype)
  local format = "the function at %s:%d changed while in use"
  self.merge.conflicts:add(string.format(format, prototype.file, prototype.first_line))
end

---The closure's upvalues by name, and by new name, except for the variables that the edit has removed or moved.
---@param closure function
---@param prototype lob.Prototype
---@return table<string, integer>
function Renewal:upvalue_indices(closure, prototype)
  local merge, indices = self.merge, {}
  for index, name in ipairs(Program.variables(prototype)) do
    local upvalue = debug.upvalueid(closure, index)
    if name == "_ENV" or not merge.base.numbers[upvalue] or merge.matching.new_of[upvalue] then
      local new_name = merge.renames[name] or name
      indices[name], indices[new_name] = index, indices[new_name] or index
    end
  end
  return indices
end

---A closure of the new prototype on the old one's variables, and on any of set-up's that it now uses too.
---@param closure function
---@param old lob.Prototype
---@param new lob.Prototype
---@return function? nil if it needs a local of a call that has ended
function Renewal:instantiate(closure, old, new)
  local result, indices = Program.instantiate(new), self:upvalue_indices(closure, old)
  for index, name in ipairs(Program.variables(new)) do
    local owner, owner_index = closure, indices[name]
    if not owner_index then owner, owner_index = Program.capture(new, index) end
    if not owner then return nil end
    debug.upvaluejoin(result, index, owner, owner_index)
  end
  return result
end

---Which function a changed one has become is a guess, and its captured locals may be out of date, unless the function
---around it is unchanged.
---@param closure function
function Renewal:renew(closure)
  local merge, old = self.merge, self.merge.code.old:prototype_of(closure)
  self.renewed[closure] = merge.matching.new_of[closure]
  if not old or old.is_engine or self.renewed[closure] then return end
  self.successors = self.successors or find_successors(merge.code, merge.matching.new_of)
  local new = self.successors[old]
  if new and new.key == old.key and self:has_live_upvalues(closure, old) then return end
  self.renewed[closure] = new and self:instantiate(closure, old, new)
  if not self.renewed[closure] or not (self.past:is_same_function(old, new) or self.past:has_same_maker(old, new)) then
    self:add_conflict(old)
  end
end

---@param closure function
---@param prototype lob.Prototype
---@return boolean
function Renewal:has_live_upvalues(closure, prototype)
  local indices = self:upvalue_indices(closure, prototype)
  for _, name in ipairs(Program.variables(prototype)) do
    if not indices[name] then return false end
  end
  return true
end

---It is a conflict if a call cannot go on in the new code, or if the edit changes what the call has done.
---@param thread thread
---@return boolean whether any call has new code
function Renewal:resume_in_new_code(thread)
  local code, has_resumed = self.merge.code, false
  for level, closure in suspended_calls.of(thread) do
    local renewed = self.renewed[closure]
    local old, new = renewed and code.old:prototype_of(closure), renewed and code.new:prototype_of(renewed)
    if old and new then
      local from, to = suspended_calls.move(thread, level, renewed, old, new, self.merge.renames)
      if not from or not self.past:is_same_function(old, new, from, to) then self:add_conflict(old) end
      if from then has_resumed = true end
    end
  end
  return has_resumed
end

---@param code lob.CodeDiff
---@return boolean whether any function has been changed, removed or moved to other lines
local function has_moved(code)
  for _, prototype in ipairs(code.old.prototypes) do
    if not code.new.by_key[prototype.key] then return true end
  end
  return false
end

---@param merge lob.Merge
---@param past lob.Past
---@return table<function, function> renewed the replacements that remain to be made
---@return boolean has_resumed whether a suspended call has new code
return function(merge, past)
  local renewal, is_old, has_resumed = setmetatable({ merge = merge, past = past, renewed = {} }, Renewal), {}, false
  local is_changed, threads = has_moved(merge.code), {}
  for _, node in ipairs(merge.live.nodes) do
    local kind = type(node)
    local is_wanted = kind == "function" and Graph.is_closure(node) and (is_changed or merge.matching.new_of[node])
    if is_wanted and not merge.new.numbers[node] then is_old[node] = true end
    if kind == "thread" then threads[#threads + 1] = node end
  end
  -- `pairs` goes in order of creation, so the new closures keep the order that the old ones had as table keys.
  for closure in pairs(is_old) do renewal:renew(closure) end
  for _, thread in ipairs(threads) do has_resumed = renewal:resume_in_new_code(thread) or has_resumed end
  return is_changed and renewal.renewed or {}, is_changed and has_resumed
end
