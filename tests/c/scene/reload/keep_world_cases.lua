-- What a save or a rewind does to a world. A tick steps it by 0.1 s, so an edit comes at 1 s and is checked at 1.1 s.
local check, driver, saves = require "check", require "driver", require "reload.saves"
local keeps, replays, expect = saves.keeps, saves.replays, saves.expect

local scene = saves.world_scenes("local shape, world = lob.shape, lob.world{ gravity = vec3(0, -10, 0) }", 4, 2)
local tick = saves.tick

-- At 1 s the ball is at (1, 0.5) and falls at 10 m/s.
local BALL = "local ball = world:body{ position = vec3(0, 5.5, 0), velocity = vec3(1, 0, 0), bounce = 0.5 } --END\n"
local FLIGHT = scene(BALL, "ball.position")
local FLOOR = "world:collider{ shape = shape.plane{ point = vec3(0, -0.0125, 0) } }" -- hit at 1.05 s and 10.5 m/s

keeps("a body in flight, under new gravity", { scene = FLIGHT, edit = { "-10", "-20" }, out = "1.1,-0.6" })
keeps("a body in flight, with a new collider", { scene = FLIGHT, edit = { "--END", FLOOR }, out = "1.1,0.2375" })
keeps("a body's bounce", { scene = scene(BALL .. FLOOR, "ball.position"), edit = { "0.5 }", "1 }" }, out = "1.1,0.5" })
keeps("an option that a body lacked",
  { scene = FLIGHT, edit = { "bounce", "gravity_scale = 0, bounce" }, out = "1.1,-0.5" })
keeps("a group that it now shares with the floor", {
  scene = scene(BALL .. FLOOR .. ".group = 'a'", "ball.position"), edit = { "bounce", "group = 'a', bounce" } })
keeps("a new collider in a group that the run numbered otherwise", {
  scene = scene("local kept = world:body{ group = 'z' } kept.group = nil" .. BALL, "ball.position", "ball.group = 'a'"),
  edit = { "--END", FLOOR .. ".group = 'a'" }, out = "1.1,-0.55" })
keeps("a sphere that becomes a box", {
  scene = scene("local b = world:body{ radius = 1 }", "b.radius, b.size"), edit = { "radius = 1", "size = 2" } })
keeps("a box that becomes a sphere", {
  scene = scene("local b = world:body{ size = 2 }", "b.radius, b.size"), edit = { "size = 2", "radius = 1" } })
local HULL = scene("local rock = shape.hull{ { 0, 0 }, { 2, 0 }, { 0, 1 } }" .. BALL,
  "select(2, rock:bounds()), ball.position")
keeps("a hull with a moved point", { scene = HULL, edit = { "{ 2, 0 }", "{ 3, 0 }" }, out = "3,1 1.1,-0.55" })
keeps("a hull that the run replaced, with a new point inside", {
  scene = HULL:gsub("world:step", "if lob.tick() == 3 then rock = shape.box() end %0"),
  edit = { "{ 2, 0 }", "{ 0.1, 0.1 }, { 2, 0 }" }, out = "0.5,0.5 1.1,-0.55" })
keeps("a collider's shape", {
  scene = scene(BALL .. "world:collider{ shape = shape.sphere{ center = vec3(50) } }", "ball.position"),
  edit = { "sphere{ center = vec3(50) }", "plane{ point = vec3(0, -0.0125, 0) }" }, out = "1.1,0.2375" })
keeps("an unchanged mesh collider", { edit = { "-- note", "-- other note" }, scene = scene(
  BALL .. "world:collider{ shape = shape.mesh(lob.mesh.plane{ size = 9 }) } -- note", "ball.position") })
keeps("what a body's data holds", { edit = { "gain = 1", "gain = 5" }, out = "15", scene = scene(
  "world:body{ data = { gain = 1, sum = 0 } }", "world:bodies()[1].data.sum",
  "local data = world:bodies()[1].data data.sum = data.sum + data.gain") })

replays("the start of a body that has moved",
  { scene = FLIGHT, edit = { "5.5", "7" }, reason = "ball.position changed" })
replays("a spent velocity", { scene = FLIGHT, edit = { "vec3(1, 0", "vec3(2, 0" }, reason = "ball.velocity changed" })
replays("gravity that the run has set",
  { scene = scene(BALL, "ball.position", "world.gravity = vec3()"), edit = { "-10", "-20" }, reason = "world.gravity" })
replays("a longer step in set-up",
  { scene = scene(BALL .. "world:step(0.25)", "world.time"), edit = { "0.25", "0.75" }, reason = "changed" })
keeps("the place of a body that has lain still", { edit = { "3, 0", "4, 0" }, out = "4,0", scene = scene(
  "world:collider() local stone = world:body{ position = vec3(3, 0, 0) }", "stone.position") })

-- Members that come and go

local COUNTED = scene(BALL, "#world:bodies(), world:bodies()[#world:bodies()].position, ball.position")
keeps("a new body, which starts now",
  { scene = COUNTED, edit = { "--END", "world:body{ position = vec3(9) }" }, out = "2 9,8.95 1.1,-0.55" })
keeps("a new body that is the one its variable names", {
  out = "true true 7", edit = { "nil --", "world:body{ data = 7 } --" }, scene = scene(BALL .. "local extra = nil --",
  "extra == world:bodies()[2], extra and extra.world == world, extra and extra.data") })
keeps("a new body after those that the run made", { edit = { "--END", "world:body{ position = vec3(9) }" },
  scene = scene(BALL, "#world:bodies(), world:bodies()[12].position",
    "world:body() if lob.tick() < 11 then return world:step(0.1) end"), out = "13 9,8.95" })
keeps("a new rope on a body in flight", { out = "-0.2", scene = scene(
  "local ball = world:body{ position = vec3(0, 5.5, 0) } --END", "ball.position.y"),
  edit = { "--END", "world:rope{ a = ball, b = vec3(0, 9.8, 0), length = 10 }" } })
keeps("a new body with a new link and a collider that follows", { out = "true true true", edit = {
  "--END", "local bob = world:body() link, halo = world:spring{ a = ball, b = bob }, world:collider{ parent = bob }" },
  scene = scene(BALL,
    "link and link.a == ball, link and link.b == halo.parent, link and (ball:remove() or link.removed)") })
keeps("a new set of particles", {
  out = "1.1,-0.55 1 2,2.95", edit = { "--END", "dust = world:particles() dust:add{ 2, 3 }" },
  scene = scene(BALL, "ball.position, dust and #dust, dust and dust:get(1)") })
keeps("a new world", { out = "0,-0.05", edit = { "--END", "moon = lob.world{ gravity = { 0, -10 } }:body()" },
  scene = scene(BALL, "moon and moon.position", "if moon then moon.world:step(0.1) end") })

for kind, line in pairs {
  body = "world:body()", collider = FLOOR, link = "world:rope{ a = ball, b = vec3(0, 9.8, 0), length = 10 }",
  particles = "world:particles():add(vec3())",
} do
  keeps("a removed " .. kind, { scene = scene(BALL .. line, "ball.position, #world:bodies()"), edit = { line, "" } })
end
keeps("a body put before another", { scene = COUNTED, out = "2 9,8.95 1.1,-0.55",
  edit = { "local ball", "world:body{ position = vec3(9) } local ball" } })
keeps("a rod that becomes a rope", { edit = { ":rod", ":rope" }, out = "rope 1.1,-0.55", scene = scene(
  BALL .. "local bob = world:body{ position = vec3(0, 9, 0), velocity = vec3(1, 0, 0) }"
    .. " link = world:rod{ a = ball, b = bob }",
  "link.kind, ball.position") })

local ROW = [[
  local a, b, c = world:body{ position = vec3(1, 0, 0) }, world:body{ position = vec3(5, 0, 0) }, nil
  local crates = { { body = world:body{ position = vec3(9, 0, 0) }, age = 0 }, --MIDDLE
    { body = world:body{ position = vec3(13, 0, 0) }, age = 0 } }
  world:body{ position = vec3(17, 0, 0) } --LOOSE
  world:body{ position = vec3(21, 0, 0) }
  links = { world:rope{ a = a, b = b, length = 9 }, world:rope{ a = b, b = crates[1].body, length = 9 },
    world:rope{ a = a, b = crates[2].body, length = 19 } }
  local function all(list, describe) local parts = {} for i, it in ipairs(list) do parts[i] = describe(it) end
    return table.concat(parts, ";") end
  local function place(body) return ("%.0f:%.2f"):format(body.position.x, body.position.y) end]]
local function row(shown)
  return scene(ROW, shown, "for _, crate in ipairs(crates) do crate.age = crate.age + 1 end")
end
local BODIES = row "all(world:bodies(), place)"
keeps("a nameless body removed from among others", { scene = BODIES,
  edit = { "world:body{ position = vec3(17, 0, 0) }", "" }, out = "1:-6.05;5:-6.05;9:-6.05;13:-6.05;21:-6.05" })
keeps("a nameless body added among others", { scene = BODIES,
  edit = { "--LOOSE", "world:body{ position = vec3(19, 0, 0) }" },
  out = "1:-6.05;5:-6.05;9:-6.05;13:-6.05;17:-6.05;21:-6.05;19:-0.05" })
keeps("a body added in the middle of a list", {
  scene = row "all(crates, function(crate) return crate.age .. '@' .. place(crate.body) end)",
  edit = { "--MIDDLE", "{ body = world:body{ position = vec3(11, 0, 0) }, age = 0 }," },
  out = "11@9:-6.05;1@11:-0.05;11@13:-6.05" })
keeps("a link removed from among its like", { edit = { "world:rope{ a = b, b = crates[1].body, length = 9 },", "" },
  scene = row "all(links, function(link) return place(link.b) .. tostring(link.removed) end)" })
keeps("a body that set-up now removes", { scene = row "b.removed, links[1].removed, links[3].removed, #world:bodies()",
  edit = { "  local function all", "b:remove() local function all" } })
replays("a removed body that the run holds",
  { reason = "world's body 2 was removed", edit = { "world:body{ data = 7 }", "" },
  scene = scene(BALL .. "world:body{ data = 7 }", "held and held.data", "held = held or world:bodies()[2]") })
local NUMBERED = scene([[
  local all = {}
  local function add(x) all[#all + 1] = { id = #all + 1, body = world:body{ position = vec3(x, 5, 0) } } end
  add(0) add(3) add(6)]], "all[#all].id, all[#all].body.position")
keeps("a body removed before others that set-up numbers", { scene = NUMBERED, edit = { "add(0)", "" } })
keeps("a body added before others that set-up numbers", { scene = NUMBERED, edit = { "add(0)", "add(-9) add(0)" } })
keeps("a body moved to another world", { out = "0 1", edit = { "ball = world", "ball = moon" },
  scene = scene("local moon = lob.world() " .. BALL, "#world:bodies(), #moon:bodies()") })
replays("a new link to a body that the run has removed", { reason = "world has a new link",
  scene = scene(BALL, "#world:bodies()", "ball:remove()"), edit = { "--END", "world:rod{ a = ball, b = vec3() }" } })
keeps("a body that the run has removed stays so",
  { scene = scene(BALL, "#world:bodies(), ball.bounce", "ball:remove()"), edit = { "0.5 }", "1 }" }, out = "0 1" })

local DUST = scene("local dust = world:particles{ gravity_scale = 1 } dust:emit{ count = 5 }", "#dust, (dust:get(1))")
keeps("an option of particles in flight", { scene = DUST, edit = { "scale = 1", "scale = 2" }, out = "5 0,-6.1" })
replays("the particles that set-up emits",
  { scene = DUST, edit = { "count = 5", "count = 6" }, reason = "dust.contents" })
replays("an option of bodies that the run makes", {
  edit = { "scale = 1", "scale = 2" }, reason = "gravity_scale changed",
  scene = scene("", "world:bodies()[1].position", "local shot = world:body{ gravity_scale = 1 }") })

-- Many bodies, and sliders

local BOXES = scene([[
  local boxes, bounce, level = {}, lob.param("bounce", 0.5, 0, 1), lob.param("level", -9, -9, 0)
  world:collider{ shape = shape.plane{ point = vec3(0, level, 0) } }
  for i = 1, 200 do
    boxes[i] = world:body{ position = vec3(i, 6, 0), size = 1, bounce = bounce, solid = false }
  end]], "#world:bodies(), boxes[1].position, boxes[200].position, boxes[#boxes].position")

keeps("200 boxes, with an option edited",
  { scene = BOXES, edit = { "solid", "gravity_scale = 2, solid" }, out = "200 1,-0.1 200,-0.1 200,-0.1" })
keeps("200 boxes, and ten more",
  { scene = BOXES, edit = { "1, 200", "1, 210" }, out = "210 1,-0.05 200,-0.05 210,5.95" })
replays("200 boxes, moved", { scene = BOXES, edit = { "(i, 6", "(2 * i, 6" }, reason = "boxes changed" })
replays("200 boxes, moved by their spacing",
  { scene = BOXES, edit = { "(i, 6", "(i + 1, 6" }, reason = "boxes changed" })
keeps("200 boxes, less ten", { scene = BOXES:gsub("%[200%]", "[9]"), edit = { "1, 200", "1, 190" } })

check.test("sliders feed the options of 200 boxes and a collider's shape, again and again", function()
  driver.start(BOXES)
  driver.advance(10)
  for _, move in ipairs { { "bounce", 0.2 }, { "level", -3 }, { "bounce", 1 }, { "level", -0.0125 } } do
    driver.slide(move[1], move[2])
    expect(driver.status().report, "kept state")
  end
  check.equal(tick(), "200 1,1 200,1 200,1")
end)

check.test("a member that joined at one save takes the edits of the next", function()
  driver.start(FLIGHT)
  driver.advance(10)
  expect(driver.edit("--END", "world:collider{ position = vec3(0, -7, 0) }"), "kept state")
  expect(driver.edit("-7", "-0.0125"), "kept state")
  driver.eval "collectgarbage()"
  check.equal(tick(), "1.1,0.2375")
  driver.seek(5)
  check.equal(driver.eval "out", "0.5,4.25")
end)

check.test("saves leave no worlds behind", function()
  driver.start(BOXES)
  local function kilobytes_after(count)
    for i = 1, count do
      driver.slide("bounce", i / 100)
      tick()
    end
    return driver.eval "(function() collectgarbage() collectgarbage() return collectgarbage('count') end)()"
  end
  local before = kilobytes_after(3)
  check.near(kilobytes_after(12), before, 30)
end)

-- Time

check.test("a step or a prediction that would take too long is stopped, and its line is named", function()
  for _, call in ipairs { "world:step(86400)", "world:predict(ball, 86400)" } do
    driver.start(([[
      local world = lob.world()
      world:collider{ shape = lob.shape.mesh(lob.mesh.sphere{ radius = 9 }, mat4.scale{ -1, 1, 1 }) }
      local ball = world:body{ velocity = vec3(3, 4, 5), quadratic_drag = 1e-9, bounce = 1 }
      world:particles{ bounce = 1 }:emit{ count = 2000, spread = 3, speed = 9 }
      function lob.update() if lob.tick() == 2 then for _ = 1, 1e6 do %s end end out = world.time end]]):format(call),
      { timeout = 0.1 })
    assert(not driver.advance(2))
    check.equal(driver.status().line, 5)
    check.equal(driver.eval "out", 0)
  end
end)

check.test("any mix of rewinds and look-aheads leaves a world as a straight run does", function()
  driver.start [[
    local shape, world = lob.shape, lob.world()
    world:collider{ shape = shape.mesh(lob.mesh.plane{ size = 40, segments = 4 }) }
    local zone = world:collider{ shape = shape.sphere{ radius = 2 }, sensor = true, velocity = vec3(0.1, 0, 0) }
    local dust, balls, hits = world:particles{ bounce = 0.5, life = 1 }, {}, 0
    function lob.update(dt)
      if lob.tick() % 9 == 0 or lob.key.pressed("a") then
        local at = lob.random_direction() + vec3(0, 2, 0)
        local ball = world:body{ position = at, radius = 0.3, bounce = 0.5, friction = 0.3, group = lob.tick() % 5 }
        if #balls % 3 == 1 then world:spring{ a = ball, b = balls[#balls], damping = 1 } end
        balls[#balls + 1] = ball
        if #balls > 8 then table.remove(balls, math.random(#balls)):remove() end
        dust:emit{ count = 5, position = at, spread = 3, speed = 4 }
      end
      world:step(dt)
      hits = hits + #world:hits() + #zone:bodies()
    end
    function lob.draw() lob.gfx.world(world) end
    function state()
      local numbers = { hits, #dust, dust:get(#dust):unpack() }
      for _, ball in ipairs(world:bodies()) do
        table.move({ ball.velocity:length(), ball.position:unpack() }, 1, 4, #numbers + 1, numbers)
      end
      return string.format(string.rep("%a ", #numbers), table.unpack(numbers))
    end]]
  math.randomseed(6)
  local straight = {}
  for at = 1, 600 do
    driver.key("a", math.random(30) == 1)
    assert(driver.advance(1), driver.status().message)
    straight[at] = at % 50 == 0 and driver.eval "state()"
  end
  for _ = 1, 15 do
    local goal, played = math.random(12) * 50, math.random(0, 40)
    driver.seek(math.random(0, 600))
    driver.look_ahead(math.random(100))
    driver.seek(goal - played)
    if math.random(2) == 1 then driver.look_ahead(math.random(100)) end
    driver.advance(played)
    check.equal(driver.eval "state()", straight[goal])
  end
end)
