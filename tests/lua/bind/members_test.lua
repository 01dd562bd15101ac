local check = require "check"

check.test("a metamethod refuses an object that it would misread", function()
  local body, v = lob.world():body{}, vec3(1, 2, 3)
  local of_body, of_vector = debug.getmetatable(body), debug.getmetatable(v)
  local light = debug.upvalueid(check.test, 1)
  for _, wrong in ipairs{ vec2(1, 2), ("x"):rep(24), 24, light, { ("x"):rep(24):byte(1, -1) }, io.stdout } do
    check.raises("wanted a vec3", function() return of_vector.__index(wrong, "z") end)
    for _, name in ipairs{ "position", "mass", "data" } do
      check.raises("wanted a body", function() return of_body.__index(wrong, name) end)
      check.raises("wanted a body", function() of_body.__newindex(wrong, name, v) end)
    end
  end
  check.raises("unknown field", function() return of_body.__index(body) end)
  check.raises("wanted a vec3", function() of_body.__newindex(body, "position") end)
end)

check.test("a name made at run time finds its member", function()
  collectgarbage()
  check.equal(lob.world():body{ mass = 3 }[("ssam"):reverse()], 3)
  check.equal(vec3(1, 2, 3)[string.char(122)], 3)
end)

check.test("fields are the same in place, with a depth, and after removal", function()
  for _, flat in ipairs{ false, true } do
    for _, kind in ipairs{ "body", "character" } do
      local world = lob.world{ flat = flat }
      local body = world[kind](world, { position = vec3(1, 2, 3), velocity = vec3(4, 5, 0), mass = 6 })
      for _ = 1, 2 do
        check.equal(body.position, vec3(1, 2, 3))
        check.equal(body.velocity, vec3(4, 5, 0))
        check.equal(body.mass, 6)
        body:remove()
      end
    end
  end
end)

check.test("lob.uniform uses up one math.random(0), as in stock Lua", function()
  math.randomseed(5)
  local _, wanted = math.random(0), math.random(0)
  math.randomseed(5)
  lob.uniform(0, 1)
  check.equal(math.random(0), wanted)
end)
