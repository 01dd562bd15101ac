-- A jump over a gap whose slack has a closed form, for the tests of questions.
--
-- The runner is a point at x = tick / 10 - 5, and the near ledge ends at x = -0.25. It can jump in a tick that starts
-- there, so up to tick 48. Under gravity 20 it flies 6 sqrt(0.4 height) metres, and the far ledge starts at x = 4.2.
local gap = {}

gap.text = [[
local height = lob.param("height", 2, 0, 4)
local runner, launch = { x = -5, y = 0 }, nil
lob.camera:set { position = vec3(2, 2, 10), target = vec3(2, 2, 0), ortho = 12 }
function lob.update()
  if lob.key.pressed("space") and not launch and runner.x <= -0.25 then launch = lob.tick() - 1 end
  local speed, time = math.sqrt(2 * 20 * height), launch and (lob.tick() - launch) / 60 or 0
  runner.x, runner.y = lob.tick() / 10 - 5, math.max(speed * time - 10 * time ^ 2, 0)
  if time > 0 and runner.y == 0 and launch / 10 - 5 + 6 * speed / 10 >= 4.2 then lob.mark("landed") end
  lob.trace("runner", vec2(runner.x, runner.y))
end
]]

-- The first and last ticks at which a press lands.
function gap.slack(height)
  return math.ceil((4.2 + 5 - 6 * math.sqrt(0.4 * height)) * 10) + 1, 48
end

-- The height at x, after a press at that tick.
function gap.height_at(x, press, height)
  local time = (x + 5 - (press - 1) / 10) / 6
  return math.max(math.sqrt(40 * height) * time - 10 * time ^ 2, 0)
end

return gap
