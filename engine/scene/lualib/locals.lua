-- The top-level locals of a scene's files, for expressions to read. loading.c ends each file with a call that hands
-- over a function which returns them all, and so has them as its upvalues.

---@type lob.Engine
local engine = ...

---@class lob.FileLocals
---@field file string its name, from the scene's folder
---@field path string
---@field text string as it was compiled
---@field is_scene boolean it is the scene's own file
---@field in_set_up boolean set-up loaded it, and not a tick
---@field names string[]
---@field places table<string, integer> in `names`; the last, for a name that is declared twice
---@field read fun(): ... their values

local locals = {}

---A realm's list is never changed, only replaced, so that whatever was worked out from it can tell when it is old.
---@param list lob.FileLocals[]
---@param added lob.FileLocals
---@return lob.FileLocals[] a list in which `added` takes the place of any of the same file. The scene's own is first
local function with_file(list, added)
  local result = {}
  for _, other in ipairs(list) do result[#result + 1] = other.file ~= added.file and other or nil end
  table.insert(result, added.is_scene and 1 or #result + 1, added)
  return result
end

---Lists a file that is about to run, with no locals yet.
---@param path string
---@param file string
---@param text string
---@param is_scene boolean
---@return fun(names: string, read: function) for the file to call at its end
function locals.add_file(path, file, text, is_scene)
  local function receive(names, read)
    local added = { path = path, file = file, text = text, is_scene = is_scene, read = read, names = {}, places = {} }
    added.in_set_up = engine.lob.tick() == 0
    for name in string.gmatch(names, "[%w_]+") do
      table.insert(added.names, name)
      added.places[name] = #added.names
    end
    engine.current_realm.locals = with_file(engine.current_realm.locals, added)
  end
  receive("", function() end)
  return receive
end

---After a kept save: gives the running realm the new set-up's files, and keeps those that only its ticks have loaded.
---@param running lob.Realm
---@param new lob.Realm
function locals.carry_over(running, new)
  local list, is_new = new.locals, {}
  for _, file in ipairs(list) do is_new[file.file] = true end
  for _, file in ipairs(running.locals) do
    if not file.in_set_up and not is_new[file.file] then list = with_file(list, file) end
  end
  running.locals = list
end

return locals
