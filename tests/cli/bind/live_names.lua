-- A scene that prints every name of the live API, for definitions_test.lua.
local function print_table(path, names)
  for name, value in pairs(names) do
    print(path .. "." .. name)
    if type(value) == "table" then print_table(path .. "." .. name, value) end
  end
end

print_table("lob", lob)
local handle = lob.task(function() end) -- a plain table, with no list of members
if handle.done and handle.cancel then print("handle/done\nhandle:cancel") end
for _, metatable in next, debug.getregistry() do
  -- A scene's files stand in for those of Lua's own `io`, which the language server knows.
  if type(metatable) == "table" and rawget(metatable, "__members") and metatable.__name ~= "file" then
    for name, member in pairs(metatable.__members) do
      print(metatable.__name .. (type(member) == "function" and ":" or "/") .. name)
    end
  end
end
