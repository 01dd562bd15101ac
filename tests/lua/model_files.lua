-- Temporary files, for the tests of mesh formats.
local files = {}

local base, made = os.tmpname(), {}

-- Returns a new file name, because a scene reads each file once.
function files.fresh(extension)
  made[#made + 1] = ("%s größe %d.%s"):format(base, #made, extension)
  return made[#made]
end

function files.written(extension, text)
  local path = files.fresh(extension)
  local file <close> = assert(io.open(path, "wb"))
  file:write(text)
  return path
end

function files.remove_all()
  for _, path in ipairs(made) do
    os.remove(path)
    os.remove((path:gsub("gltf$", "bin")))
  end
  os.remove(base)
end

return files
