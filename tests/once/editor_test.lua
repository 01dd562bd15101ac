-- What `lob new` sets up, as the real language server sees it. `./dev lint` installs the server.
local check, process = require "check", require "process"

local folder = process.folder() .. "/my scenes"
local server = ('PATH="$PATH:$PWD/build/tools/bin" lua-language-server --logpath %s --metapath %s')
  :format(process.quote(process.folder()), process.quote(process.folder()))

local NAME = "the starter and every example pass the language server, which does find mistakes"
if process.shell(server .. " --version").status ~= 0 then return check.skip(NAME, "there is no lua-language-server") end

-- A vector field takes a vec2 or a list, and what is read from it is a vec3.
local FIELDS = [[
local world = lob.world{ flat = true }
local hero, body, last = world:character(), world:body(), vec3()
hero.walk, hero.position, hero.size = vec2(1, 0), vec2(), vec2(1, 2)
body.velocity, body.position, body.acceleration = vec2(), vec2(), { 1, 2 }
world.gravity, world.wind = vec2(0, -1), vec2()
world:collider().velocity, world:attractor().position, world:tiles{ map = "#" }.position = vec2(), vec2(), vec2()
body.position = body.position + body.velocity * 2
last = hero.position
print(last, body.position.z, body.position.xy:rotate(1), (-hero.walk / 2).z, body.velocity:normalized():cross(last))
world:rope{ a = hero, b = body.position }.b = vec2()
lob.gfx.line(hero, hero.position - body.velocity)
]]

-- Each line has one mistake.
local WRONG = {
  "print(vec3(1, 2, 3):lenght())",
  "lob.key.down(5)",
  "print(lob.world():body().position.w)",
  "print((lob.world():character().walk * 2):lenght())",
  "print(lob.world():body().velocity.xy.z)",
  "lob.world():body().velocity = 'fast'",
  "print(lob.world():body().walk)",
}

check.test(NAME, function()
  process.shell("mkdir " .. process.quote(folder))
  check.equal(process.lob("new", folder .. "/starter.lua").status, 0)
  for name in process.lob("examples").out:gmatch("(%S+)[^\n]*") do
    check.equal(process.lob("new", ("%s/%s.lua"):format(folder, name), "--from", name).status, 0)
  end
  process.write(folder .. "/wrong.lua", table.concat(WRONG, "\n"))
  process.write(folder .. "/fields.lua", FIELDS)
  local report = process.shell(("%s --check %s --checklevel Warning"):format(server, process.quote(folder))).out
  local places = {}
  for place in report:gsub("\27%[[%d;]*m", ""):gmatch("([%w_]+%.lua:%d+):%d+") do places[#places + 1] = place end
  table.sort(places)
  local wanted = {}
  for line in ipairs(WRONG) do wanted[line] = "wrong.lua:" .. line end
  check.equal(table.concat(places, " "), table.concat(wanted, " "), report)
end)
