-- A jump over a gap, to tune by dragging its arc, with the slack that it leaves the player.
-- Run and jump, pause with Ctrl+P, and drag the timeline back to before the jump. Then drag the arc ahead of the
-- runner, or click the bar of the Space press to see how much earlier or later it could have been.
local gfx, param = lob.gfx, lob.param
local jump_speed, gravity = lob.jump(param("jump height", 2.4, 0.5, 4), param("time to apex", 0.4, 0.2, 0.8))
local run_speed, gap = param("run speed", 6, 2, 10), param("gap", 4, 1, 7)

local world = lob.world{ flat = true, gravity = vec2(0, -gravity) }
local near = world:collider{ shape = lob.shape.box{ center = vec2(-4, -0.5), size = vec2(8, 1) } }
local far = world:collider{ shape = lob.shape.box{ center = vec2(gap + 3, 0), size = vec2(6, 2) } }
local start = vec2(-5, 0.5)
local runner = world:character{ position = start, size = vec2(0.6, 1) }
lob.camera:set{ position = vec3(2, 2, 20), target = vec3(2, 2, 0), ortho = 12 }

function lob.update(dt)
  runner.walk = vec2(lob.key.axis("left", "right") * run_speed, 0)
  if lob.key.pressed("space") and runner.can_jump then runner:jump(jump_speed) end
  world:step(dt)
  if runner.ground == far then lob.mark("landed") end
  if runner.position.y < -30 then runner.position, runner.velocity = start, vec2() end
  lob.trace("runner", runner.position)
end

function lob.draw()
  gfx.shape(near, { width = 1.5 })
  gfx.shape(far, { color = "#8fd3b6", width = 1.5 })
  gfx.shape(runner, { color = "#f2c179", width = 2 })
  lob.screen.text(vec2(16, 14), "Arrows run. Space jumps. Then pause with Ctrl+P, go back and drag the arc.", "#8b96ad")
end
