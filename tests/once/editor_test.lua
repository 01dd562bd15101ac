-- What `lob new` sets up, as the real language server sees it. `./dev lint` installs the server.
local check, process = require "check", require "process"

local folder = process.folder() .. "/my scenes"
local server = ('PATH="$PATH:$PWD/build/tools/bin" lua-language-server --logpath %s --metapath %s')
  :format(process.quote(process.folder()), process.quote(process.folder()))

local NAME = "the starter and every example pass the language server, which does find mistakes"
if process.shell(server .. " --version").status ~= 0 then return check.skip(NAME, "there is no lua-language-server") end

check.test(NAME, function()
  process.shell("mkdir " .. process.quote(folder))
  check.equal(process.lob("new", folder .. "/starter.lua").status, 0)
  for name in process.lob("examples").out:gmatch("(%S+)[^\n]*") do
    check.equal(process.lob("new", ("%s/%s.lua"):format(folder, name), "--from", name).status, 0)
  end
  process.write(folder .. "/wrong.lua", "print(vec3(1, 2, 3):lenght())\nlob.key.down(5)\n")
  local report = process.shell(("%s --check %s --checklevel Warning"):format(server, process.quote(folder))).out
  local places = {}
  for place in report:gsub("\27%[[%d;]*m", ""):gmatch("([%w_]+%.lua:%d+):%d+") do places[#places + 1] = place end
  table.sort(places)
  check.equal(table.concat(places, " "), "wrong.lua:1 wrong.lua:2", report)
end)
