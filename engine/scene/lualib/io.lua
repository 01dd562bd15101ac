-- The functions of `io` that only wrap the handles of file_handles.c. Returns the handles' `lines` method.
-- luacheck: globals io
---@diagnostic disable: duplicate-set-field

---@type lob.Engine
local engine = ...

local open, pack, unpack = io.open, table.pack, table.unpack

---@return { r: file*, w: file* }
local function defaults() return engine.current_realm.streams end

---@param name string
---@param mode openmode
---@return file*
local function must_open(name, mode)
  local file, problem = open(name, mode)
  if not file then engine.raise(tostring(problem)) end
  return file --[[@as file*]]
end

---@param file file*
---@param closes boolean whether to close the file at its end
---@param ... any formats
---@return fun(): ...
local function iterate(file, closes, ...)
  local formats = pack(...)
  local function pass(first, ...)
    if first == nil and ... then engine.raise((...)) end
    if first == nil and closes then file:close() end
    return first, ...
  end
  return function() return pass(file:read(unpack(formats, 1, formats.n))) end
end

---@param mode "r"|"w"
---@return fun(file?: string|file*): file*
local function default_file(mode)
  return function(file)
    if type(file) == "string" then file = must_open(file, mode) end
    if file ~= nil and not io.type(file) then engine.raise("wanted a file or its name, got a " .. type(file)) end
    defaults()[mode] = file or defaults()[mode]
    return defaults()[mode]
  end
end

io.input, io.output = default_file("r"), default_file("w")

function io.lines(name, ...)
  if name == nil then return iterate(defaults().r, false, ...) end
  local file = must_open(name, "r")
  return iterate(file, true, ...), nil, nil, file
end

function io.read(...) return defaults().r:read(...) end
function io.write(...) return defaults().w:write(...) end
function io.flush() return defaults().w:flush() end
function io.close(file) return (file or defaults().w):close() end
function io.tmpfile() engine.raise("a file with no name could not be rewound; open os.tmpname() instead") end

return function(file, ...) return iterate(file, false, ...) end
