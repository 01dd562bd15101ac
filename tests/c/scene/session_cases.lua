-- Rewinding, looking ahead and logged input.
local check, driver = require "check", require "driver"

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
