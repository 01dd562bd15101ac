-- A jump over a gap, to tune by dragging its arc, with the slack that it leaves the player.
-- Jump with Space, pause with Ctrl+P, and drag the timeline back to before the jump. Then drag the arc ahead of the
-- runner, or click the press's bar to see how much earlier or later it could have been.
local gfx, param = lob.gfx, lob.param
local jump_speed, gravity = lob.jump(param("jump height", 2, 0.5, 4), param("time to apex", 0.4, 0.2, 0.8))
local run_speed, gap = param("run speed", 6, 2, 10), param("gap", 4, 1, 7)

local world = lob.world{ flat = true, gravity = vec2(0, -gravity) }
local near = world:collider{ shape = lob.shape.box{ center = vec2(-6, -2), size = vec2(12, 4) } }
local far = world:collider{ shape = lob.shape.box{ center = vec2(gap + 6, -1.5), size = vec2(12, 5) } }
local start = vec2(-7, 0.5)
local runner = world:character{ position = start, size = vec2(0.6, 1) }
lob.camera:set{ position = vec3(3, 2, 20), target = vec3(3, 2, 0), ortho = 12 }

function lob.update(dt)
  runner.walk = vec2(run_speed, 0)
  if lob.key.pressed("space") and runner.can_jump then runner:jump(jump_speed) end
  world:step(dt)
  if runner.ground == far then lob.mark("the far side") end
  if runner.position.y < -4 or runner.position.x > gap + 7 then runner.position, runner.velocity = start, vec2() end
  lob.trace("runner", runner.position)
end

function lob.draw()
  gfx.shape(near, { width = 1.5 })
  gfx.shape(far, { color = "#8fd3b6", width = 1.5 })
  gfx.shape(runner, { color = "#f2c179", width = 2 })
  lob.screen.text(vec2(16, 14), "Space jumps. Then pause with Ctrl+P, go back, and drag the arc.", "#8b96ad")
end
