-- Rewinding, looking ahead and logged input.
local check, driver, process = require "check", require "driver", require "process"

check.test("a rewind brings back closures, coroutines, engine objects and the generator", function()
  driver.start [[
    local count = 0
    local function bump() count = count + 1 return count end
    local squares = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i * i) end end)
    mover = lob.transform{}
    function lob.update()
      calls, square, draw = bump(), squares(), math.random(0)
      mover.position = mover.position + vec3(1, 0, 0)
      shape = lob.mesh.sphere{ slices = 3 + calls }
    end]]
  driver.advance(7)
  local draw = driver.eval "draw"
  driver.advance(30)
  driver.seek(7)
  check.equal(driver.eval "calls", 7)
  check.equal(driver.eval "square", 49)
  check.equal(driver.eval "mover.position.x", 7)
  check.equal(driver.eval "draw", draw)
  driver.advance(1)
  check.equal(driver.eval "square", 64)
end)

local WALKER = [[
x, presses, noise = 0, 0, 0
local litter = {}
function lob.update()
  x = x + lob.key.axis("a", "d") * lob.param("speed", 1)
  if lob.key.pressed("d") then presses = presses + 1 end
  noise = (noise * 31 + math.random(1000)) % 1000003
  litter[lob.tick() % 50 + 1] = { vec3(x), tostring(noise):rep(200) }
  lob.plot("x", x)
  lob.trace("walker", vec3(x, 0, 0))
end]]

check.test("any mix of rewinds and look-aheads leaves the state of a straight run", function()
  math.randomseed(5)
  driver.start(WALKER)
  local straight, x, held = {}, 0, false
  for tick = 1, 3000 do
    if math.random(20) == 1 then held = not held; driver.key("d", held) end
    driver.advance(1)
    x = x + (held and 1 or 0)
    straight[tick] = { x = x, noise = tick % 100 == 0 and driver.eval "noise" }
  end
  for _ = 1, 40 do
    local goal, played = math.random(30) * 100, math.random(0, 50)
    driver.seek(math.random(0, 3000))
    driver.look_ahead(math.random(400))
    driver.seek(goal - played)
    if math.random(2) == 1 then driver.look_ahead(math.random(400)) end
    driver.advance(played)
    check.equal(driver.eval "x", straight[goal].x)
    check.equal(driver.eval "noise", straight[goal].noise)
  end
  for tick = 1, 3000 do check.equal(driver.sample("x", tick), straight[tick].x) end
end)

check.test("a look-ahead holds the keys, and is forgotten when they change", function()
  driver.start(WALKER)
  driver.key("d", true)
  driver.advance(10)
  driver.look_ahead(20)
  check.equal(driver.sample("x", 30), 30)
  check.equal(driver.eval "x", 10)
  driver.key("d", false)
  driver.advance(1)
  check.equal(driver.sample("x", 11), 10)
  check.equal(driver.sample("x", 30), nil)
end)

check.test("the past plays its logged input until a live press drops the future", function()
  driver.start(WALKER)
  driver.key("d", true)
  driver.advance(20)
  driver.key("d", false)
  driver.advance(5)
  driver.seek(5)
  driver.advance(5)
  check.equal(driver.eval "x", 10)
  check.equal(driver.status().last, 25)
  driver.key("a", true)
  driver.advance(3)
  check.equal(driver.eval "x", 7)
  check.equal(driver.status().last, 13)
end)

check.test("a tap shorter than a tick counts", function()
  driver.start(WALKER)
  driver.key("d", true)
  driver.key("d", false)
  driver.advance(3)
  check.equal(driver.eval "presses", 1)
  check.equal(driver.eval "x", 1)
end)

check.test("a slider replays with the logged input, and leaves a ghost", function()
  driver.start(WALKER, { reload = "replay" })
  driver.key("d", true)
  driver.advance(10)
  driver.pause(true)
  driver.look_ahead(10)
  driver.slide("speed", 3)
  driver.look_ahead(10)
  check.equal(driver.eval "x", 30)
  check.equal(driver.sample("walker", 20), 60)
  check.equal(driver.sample("walker", 20, true), 20)
end)

check.test("a tuned future and its ghost outlive a step back and a broken save", function()
  driver.start(WALKER)
  driver.key("d", true)
  driver.advance(10)
  driver.pause(true)
  driver.look_ahead(10)
  driver.slide("speed", 3)
  driver.seek(8)
  driver.look_ahead(12)
  driver.save("half written")
  check.equal(driver.eval "x", 8)
  check.equal(driver.sample("walker", 20), 40)
  check.equal(driver.sample("walker", 20, true), 20)
end)

check.test("editing a default overrides its slider for good", function()
  driver.start("speed = lob.param('speed', 1)", { reload = "replay" })
  driver.slide("speed", 3)
  driver.edit("speed =", "-- a comment\nspeed =")
  check.equal(driver.eval "speed", 3)
  driver.edit(", 1)", ", 2)")
  check.equal(driver.eval "speed", 2)
  driver.edit(", 2)", ", 1)")
  check.equal(driver.eval "speed", 1)
end)

check.test("loop goes back to tick 0 and plays the log", function()
  driver.start("lob.config{ loop = 0.5 }\n" .. WALKER)
  driver.key("d", true)
  driver.advance(4)
  driver.key("d", false)
  driver.advance(26 + 10)
  check.equal(driver.status().tick, 10)
  check.equal(driver.eval "x", 4)
end)

local LOGGER = [[
local log = assert(io.open("log.txt", "w"))
local numbers = assert(io.open("numbers.txt"))
log:write("start\n")
function lob.update()
  last = numbers:read("n")
  assert(log:write(lob.key.down("a") and "a" or "", last, "\n"))
end]]

check.test("open files survive rewinds, and simulating again writes nothing", function()
  driver.start({ ["scene.lua"] = LOGGER, ["numbers.txt"] = "1 2 3 4 5 6 7 8 9" }, { reload = "replay" })
  driver.advance(4)
  driver.look_ahead(3)
  driver.seek(2)
  check.equal(driver.eval "last", 2)
  driver.advance(3)
  driver.reload("replay")
  driver.advance(1)
  check.equal(driver.read "log.txt", "start\n1\n2\n3\n4\n5\n6\n")
  driver.seek(2)
  driver.key("a", true)
  driver.advance(1)
  check.equal(driver.read "log.txt", "start\n1\n2\na3\n")
end)

check.test("ticks run ahead or again save, remove, rename and execute nothing, though the calls succeed", function()
  driver.start{ doomed = "", old = "", ["scene.lua"] = [[
    function lob.update()
      if lob.tick() ~= 3 then return end
      lob.mesh.box():save("box.obj")
      assert(os.remove("doomed") and os.rename("old", "new") and os.execute("touch " .. FOLDER .. "/ran"))
      lob.plot("done", 1)
    end]] }
  driver.edit("function", ("FOLDER = %q function"):format(process.quote(driver.folder)))
  local function files(command)
    return (process.shell(("cd %s; %s ls"):format(process.quote(driver.folder), command or "")).out:gsub("\n", " "))
  end
  driver.look_ahead(5)
  check.equal(driver.sample("done", 3), 1)
  check.equal(files(), "doomed old scene.lua ")
  assert(driver.advance(5))
  check.equal(files(), "box.obj new ran scene.lua ")
  files("rm box.obj new ran; touch doomed old;")
  driver.reload("replay")
  driver.seek(1)
  assert(driver.advance(4))
  check.equal(files(), "doomed old scene.lua ")
end)
