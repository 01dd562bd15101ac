-- Finds the prototypes that an edit has changed or moved, and checks the closures that the run has made against them.

---@type lob.Engine
local engine = ...

local Graph = engine.require("scene/reload/graph/graph")
local op = engine.require("scene/reload/bytecode/instructions")

---See bytecode.h.
---@class lob.Prototype
---@field code_hash integer
---@field line_hash integer
---@field first_line integer
---@field parameter_count integer
---@field upvalue_count integer
---@field instructions string
---@field constants string
---@field source string
---@field body string
---@field file string
---@field identity string code hash and source: equal for prototypes in one file that differ only in line numbers

---The prototypes of a set-up's closures and those nested in them, by identity. Each list is sorted by first line.
---@alias lob.PrototypeIndex table<string, lob.Prototype[]>

---@class lob.CodeDiff
---@field by_dump table<string, lob.Prototype[]>
---@field old lob.PrototypeIndex
---@field new lob.PrototypeIndex
---@field removed lob.Prototype[] prototypes that the edit deleted, and the old versions of those that it changed
---@field added lob.Prototype[] prototypes that it added, and the new versions
local CodeDiff = {}
CodeDiff.__index = CodeDiff

local ANY_DUMP = string.dump(function() end)

---@param closure function
---@return lob.Prototype[] the nested prototypes, and last the closure's own
function CodeDiff:prototypes_in(closure)
  local dump = string.dump(closure)
  local prototypes = self.by_dump[dump]
  if prototypes then return prototypes end
  prototypes = engine.prototypes(dump)
  local source, file = prototypes[#prototypes].source, string.match(debug.getinfo(closure, "S").short_src, "[^/]*$")
  for _, prototype in ipairs(prototypes) do
    prototype.source, prototype.file, prototype.identity = source, file, prototype.code_hash .. source
  end
  self.by_dump[dump] = prototypes
  return prototypes
end

---@param closure function
---@return lob.Prototype
function CodeDiff:prototype_of(closure)
  local prototypes = self:prototypes_in(closure)
  return prototypes[#prototypes]
end

---Whether two functions differ in more than their line numbers.
---@param old function
---@param new function
---@return boolean
function CodeDiff:differs(old, new)
  if engine.kind(old) ~= "function" or engine.kind(new) ~= "function" then return old ~= new end
  return self:prototype_of(old).code_hash ~= self:prototype_of(new).code_hash
end

---@param list lob.Prototype[]
---@param line_hash integer
---@return integer?
local function position_in(list, line_hash)
  for position, prototype in ipairs(list) do
    if prototype.line_hash == line_hash then return position end
  end
end

---@param a lob.Prototype
---@param b lob.Prototype
---@return boolean
local function starts_earlier(a, b)
  return a.first_line < b.first_line
end

---@param graph lob.Graph
---@return lob.PrototypeIndex
function CodeDiff:index_prototypes(graph)
  local index, listed = {}, {}
  for _, node in ipairs(graph.nodes) do
    local prototypes = type(node) == "function" and engine.kind(node) == "function" and self:prototypes_in(node)
    if prototypes and not listed[prototypes] then
      listed[prototypes] = true
      for _, prototype in ipairs(prototypes) do
        local list = index[prototype.identity] or {}
        if not position_in(list, prototype.line_hash) then list[#list + 1] = prototype end
        index[prototype.identity] = list
      end
    end
  end
  for _, list in next, index do table.sort(list, starts_earlier) end
  return index
end

---@param index lob.PrototypeIndex
---@param other lob.PrototypeIndex
---@return lob.Prototype[] one for each identity that occurs more often in `index` than in `other`
local function surplus(index, other)
  local result = {}
  for identity, list in pairs(index) do
    if #list > #(other[identity] or "") then result[#result + 1] = list[1] end
  end
  return result
end

---@param base lob.Graph
---@param new lob.Graph
---@return lob.CodeDiff
function CodeDiff.compare(base, new)
  local self = setmetatable({ by_dump = {} }, CodeDiff)
  self.old, self.new = self:index_prototypes(base), self:index_prototypes(new)
  self.removed, self.added = surplus(self.old, self.new), surplus(self.new, self.old)
  return self
end

---Whether any old prototype has been changed, removed or moved to other lines.
---@return boolean
function CodeDiff:has_moved()
  for identity, list in next, self.old do
    for _, prototype in ipairs(list) do
      if not position_in(self.new[identity] or {}, prototype.line_hash) then return true end
    end
  end
  return false
end

---Sets `literals[x] = mark` for each string constant, and each number that the code loads or stores unchanged. 0, 1 and
----1 are skipped, as too common to show where a value came from.
---@param prototype lob.Prototype
---@param literals table<string|number, true>
---@param mark true?
local function mark_literals(prototype, literals, mark)
  local constants = engine.constants(prototype.constants)
  for _, constant in next, constants do
    if type(constant) == "string" then literals[constant] = mark end
  end
  for inst in op.of(prototype) do
    local is_store = inst.opcode >= op.SETTABUP and inst.opcode <= op.SETFIELD
    local literal = is_store and inst.k and constants[inst.c] or op.literal(inst, constants)
    if type(literal) == "number" and literal ~= 0 and math.abs(literal) ~= 1 then literals[literal] = mark end
  end
end

---The literals that the old code had and the new code lacks: names of fields and globals, states, messages, amounts.
---@return table<string|number, true>
function CodeDiff:removed_literals()
  local literals = {}
  for _, prototype in ipairs(self.removed) do mark_literals(prototype, literals, true) end
  for _, prototype in ipairs(self.added) do mark_literals(prototype, literals, nil) end
  for _, list in next, self.new do
    if next(literals) then mark_literals(list[1], literals, nil) end
  end
  return literals
end

---@param names table<string, any>
---@return lob.Prototype[] the new prototypes whose bytes contain one of the names, and so may read it
function CodeDiff:prototypes_using(names)
  local found = {}
  for _, list in next, self.new do
    for name in next, names do
      if string.find(list[1].body, name, 1, true) then
        found[#found + 1] = list[1]
        break
      end
    end
  end
  return found
end

---@param prototype lob.Prototype
---@return function
local function instantiate(prototype)
  return engine.instantiate(ANY_DUMP, prototype.upvalue_count, prototype.source, prototype.body)
end

---@param prototype lob.Prototype
---@return string[]
function CodeDiff.upvalue_names(prototype)
  local closure, names = instantiate(prototype), {}
  for i = 1, prototype.upvalue_count do names[i] = debug.getupvalue(closure, i) end
  return names
end

---@param closure function
---@param prototype lob.Prototype
---@return function a closure of `prototype` that shares the upvalues of `closure`
local function relocate(closure, prototype)
  local relocated = instantiate(prototype)
  for i = 1, prototype.upvalue_count do debug.upvaluejoin(relocated, i, closure, i) end
  return relocated
end

---Checks a closure that is not part of the new set-up, and raises a conflict if its code was edited. If two prototypes
---have the same code, either could be the closure's, so an edit to either counts.
---@param closure function
---@return lob.Prototype? moved the same code at its new lines; nil if it has not moved
function CodeDiff:check_run_closure(closure)
  local prototype = self:prototype_of(closure)
  local old, new = self.old[prototype.identity], self.new[prototype.identity] or {}
  if not old then return nil end -- from `load`, or from a file that only the run has read
  local position = position_in(old, prototype.line_hash) or 1
  if #new < #old then
    local line = old[position].first_line
    Graph.raise_conflict(string.format("the function at %s:%d changed while in use", prototype.file, line))
  end
  return new[position].line_hash ~= prototype.line_hash and new[position] or nil
end

---Checks every closure that the run has made or is suspended in, and re-creates those whose lines have moved.
---@param live lob.Graph
---@param new lob.Graph
---@return table<function, function> relocated the new closure for each old one
function CodeDiff:check_run_closures(live, new)
  if not self:has_moved() then return {} end
  local moved = {}
  for _, node in ipairs(live.nodes) do
    if type(node) == "function" and not new.numbers[node] and engine.kind(node) == "function" then
      moved[node] = self:check_run_closure(node)
    end
  end
  local relocated = {}
  -- `pairs` goes in order of creation, so the new closures keep the order that the old ones had as table keys.
  for closure, prototype in pairs(moved) do relocated[closure] = relocate(closure, prototype) end
  return relocated
end

---@param closure function
---@return integer[]
local function lines_with_code(closure)
  local lines = {}
  for line in pairs(debug.getinfo(closure, "L").activelines) do lines[#lines + 1] = line end
  return lines
end

---Maps a line of a closure to the same line in the newest files.
---@param closure function
---@param line integer one of the closure's
---@return integer
function CodeDiff:newest_line(closure, line)
  local prototype = self:prototype_of(closure)
  local list = self.new[prototype.identity]
  if not list or position_in(list, prototype.line_hash) then return line end
  local old_lines, new_lines = lines_with_code(closure), lines_with_code(relocate(closure, list[1]))
  for i, old_line in ipairs(old_lines) do
    if old_line == line and #old_lines == #new_lines then return new_lines[i] end
  end
  return line + list[1].first_line - prototype.first_line
end

return CodeDiff
