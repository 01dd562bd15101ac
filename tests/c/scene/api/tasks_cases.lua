-- Tasks and tweens over the ticks of a scene.
local check, driver = require "check", require "driver"

local NOTE = "log = '' local function note(what) log = log .. (what or '') .. lob.tick() .. ' ' end "

local function log_of(scene, ticks)
  assert(driver.start(NOTE .. scene), driver.status().message)
  assert(driver.advance(ticks), driver.status().message)
  return driver.eval "log"
end

check.test("a task runs at once, and waits whole ticks, at least one", function()
  local scene = [[lob.task(function(what)
    note(what) lob.wait() note() lob.wait(0) note() lob.wait(0.1) note() lob.wait(0.04) note() coroutine.yield() note()
  end, "at ")]]
  check.equal(log_of(scene, 20), "at 0 1 2 8 10 11 ")
  check.equal(log_of("lob.config{ rate = 144 } " .. scene, 30), "at 0 1 2 16 22 23 ")
end)

check.test("a task can wait inside dofile, and stays ended if its `done` is cleared", function()
  check.equal(log_of([[
    io.open("waits.lua", "w"):write("lob.wait() return 'back '")
    lob.task(function() note(dofile "waits.lua") end)
    lob.task(function() note("once ") end).done = false
    lob.task(function() lob.wait() note("too ") end).done = nil]], 3), "once 0 back 1 too 1 ")
end)

check.test("tasks run between update and draw, the oldest first, and not again in the tick that starts them", function()
  check.equal(log_of([[
    local function start(name) lob.task(function() lob.wait() note(name) end) end
    function lob.update() note("u") if lob.tick() == 1 then start("a") start("b") end end
    function lob.draw() note("d") end]], 2), "u1 d1 u2 a2 b2 d2 ")
end)

check.test("a task goes on in the tick in which what it waits for ends", function()
  check.equal(log_of([[
    lob.task(function()
      local inner = lob.task(function() lob.wait(lob.tween({ x = 0 }, { x = 1 }, 0.05)) note("inner") end)
      lob.wait(inner) note("outer")
      lob.wait(inner) note(tostring(inner.done))
    end)]], 9), "inner3 outer3 true3 ")
end)

check.test("cancelling stops a task, closes its variables and frees those that wait for it", function()
  check.equal(log_of([[
    local ticker = lob.task(function()
      local _ <close> = setmetatable({}, { __close = function() note("closed") end })
      while true do lob.wait() note() end
    end)
    lob.task(function() lob.wait(ticker) note("freed") end)
    function lob.update() if lob.tick() >= 3 then ticker:cancel() end end]], 5), "1 2 freed3 closed3 ")
end)

check.test("a tween moves numbers, vectors, turns and colours, and ends exactly", function()
  driver.start [[
    thing, pose = { n = 1, v = vec2(0, 0), tint = "black", square = 0, own = 0 }, lob.transform{}
    handle = lob.tween(thing, { n = 5, v = { 4, 8 }, tint = "white" }, 1)
    lob.tween(pose, { rotation = quat.axis_angle(vec3(0, 1, 0), 2) }, 1)
    lob.tween(thing, { square = 16 }, 1, "quad_in")
    lob.tween(thing, { own = 1 }, 1, function(t) return 4 * t * (1 - t) end)]]
  driver.advance(15)
  for expression, wanted in pairs{ ["thing.n"] = 2, ["thing.v.y"] = 2, ["thing.tint.r"] = 0.25, ["thing.square"] = 1,
    ["thing.own"] = 0.75, ["pose.rotation:angle(quat())"] = 0.5 } do
    check.near(driver.eval(expression), wanted, 1e-9, expression)
  end
  driver.advance(44)
  check.equal(driver.eval "handle.done", false)
  driver.advance(1)
  check.equal(driver.eval "handle.done and thing.v == vec2(4, 8) and thing.n .. ' ' .. thing.own", "5 0.0")
end)

check.test("a tween takes one number for a vector where the field does", function()
  driver.start "pose = lob.transform{ scale = vec3(1, 2, 3) } lob.tween(pose, { scale = 5 }, 1)"
  check.equal(driver.eval "pose.scale == vec3(1, 2, 3)", true)
  driver.advance(30)
  check.near(driver.eval "pose.scale:distance(vec3(3, 3.5, 4))", 0)
end)

check.test("a later tween takes a field over, and a cancelled one stays put", function()
  driver.start [[
    thing = { x = 0, y = 0, z = 0 }
    lob.tween(thing, { x = 60, y = 60 }, 1)
    local doomed = lob.tween(thing, { z = 60 }, 1)
    function lob.update() if lob.tick() == 11 then lob.tween(thing, { x = -1 }, 0.1) doomed:cancel() end end]]
  driver.advance(70)
  check.equal(driver.eval "thing.x", -1)
  check.equal(driver.eval "thing.y", 60)
  check.near(driver.eval "thing.z", 10)
end)

check.test("a rewind brings tasks and tweens back", function()
  log_of("thing = { x = 0 } lob.tween(thing, { x = 6 }, 0.1) lob.task(function() lob.wait(0.1) note() end)", 20)
  driver.seek(3)
  check.near(driver.eval "thing.x", 3)
  driver.advance(3)
  check.equal(driver.eval "log .. thing.x", "6 6")
end)

for _, case in ipairs{
  { "lob.task(3)", "bad argument #1 to 'task': wanted a function, got 3" },
  { "lob.wait(1)", "only in a task" },
  { "lob.task(function() coroutine.wrap(lob.wait)() end)", "only in a task" },
  { "lob.task(function() lob.wait(-1) end)", "wanted seconds from 0 up, or a handle, got -1" },
  { "lob.task(function() lob.wait(0 / 0) end)", "got NaN" },
  { "h = lob.task(function() lob.wait() lob.wait(h) end)", "cannot wait for itself" },
  { "lob.task(function() lob.wait() error('late') end)", "late" },
  { "lob.task(function() lob.wait() error({}) end)", "table" },
  { "lob.task(function() lob.wait() while true do end end)", "endless loop" },
  { "lob.task(print).cancel()", "methods are called with ':'" },
  { "lob.task(function() end):cancle()", "did you mean 'cancel'" },
  { "lob.tween(nil, {}, 1)", "wanted a table or an object, got nil" },
  { "lob.tween({ x = 0 }, { x = 1 })", "bad argument #3 to 'tween'" },
  { "lob.tween({ width = 0 }, { widht = 1 }, 1)", "unknown field 'widht'; did you mean 'width'" },
  { "lob.tween({ x = 0 }, { x = vec2(1, 1) }, 1)", "cannot tween 'x': wanted a" },
  { "lob.tween(lob.camera, { position = 1 }, 1)", "cannot tween 'position': wanted a vec3" },
  { "lob.tween({ x = true }, { x = false }, 1)", "cannot tween 'x'" },
  { "lob.tween(vec2(0, 0), { x = 1 }, 1)", "cannot be changed" },
  { "lob.tween({ x = 0 }, { x = 1 }, 1, 'quad_inn')", "did you mean 'quad_in'" },
  { "lob.tween({ x = 0 }, { x = 1 }, 1, function() end)", "must return a finite number, not nil" },
  { "lob.tween(lob.camera, { fov = -9 }, 0.05)", "fov" },
} do
  check.test("an error with its line: " .. case[1], function()
    if driver.start("\n" .. case[1], { timeout = case[2] == "endless loop" and 0.1 or nil }) then driver.advance(3) end
    check.contains(driver.status().message, case[2])
    check.equal(driver.status().line, 2)
  end)
end
