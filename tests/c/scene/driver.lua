-- The `host` of driver.h, with scenes written to a scratch folder.
-- luacheck: read globals host
local process = require "process"

local driver = setmetatable({}, { __index = host })

-- `files` is the text of scene.lua, or texts by name, of which run.txt is a recording to play.
-- Options: timeout, memory, reload.
function driver.start(files, options)
  options = options or {}
  driver.folder = process.folder()
  if type(files) == "string" then files = { ["scene.lua"] = files } end
  for name, text in pairs(files) do driver.write(name, text) end
  return host.open(driver.folder .. "/scene.lua", options.timeout, options.memory, options.reload,
    files["run.txt"] and driver.folder .. "/run.txt")
end

function driver.write(name, text) process.write(driver.folder .. "/" .. name, text) end
function driver.read(name) return process.read(driver.folder .. "/" .. name) end

-- Saves, waits for the reload, and returns its report.
function driver.save(text, name)
  driver.write(name or "scene.lua", text)
  assert(host.poll(10), "the save was not seen")
  return host.status().report
end

-- Saves the file with the first `old` replaced by `new`.
function driver.edit(old, new, name)
  local text = driver.read(name or "scene.lua")
  local first, last = text:find(old, 1, true)
  assert(first, "there is no such text to edit: " .. old)
  return driver.save(text:sub(1, first - 1) .. new .. text:sub(last + 1), name)
end

return driver
