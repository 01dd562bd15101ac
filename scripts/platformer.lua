-- A character on a tile map, with a jump set by its height and time, wall jumps, a dash and one-way floors.
local gfx, key, param = lob.gfx, lob.key, lob.param
local jump_speed, gravity = lob.jump(param("jump height", 2.7, 0.5, 5), param("time to apex", 0.38, 0.15, 0.8))
local run_speed, dash_speed = param("run speed", 8, 1, 14), param("dash speed", 24, 5, 40)
local fall_gravity = param("fall gravity", 1.6, 1, 3) -- times as strong on the way down, or once jump is let go

local world = lob.world{ flat = true, gravity = vec2(0, -gravity) }
local level = world:tiles{
  legend = { ["#"] = {}, ["/"] = { slope = { 0, 1 } }, ["L"] = { slope = { 1, 0 } }, ["-"] = { one_way = true } },
  map = [[
    ####################################
    #                                  #
    #                                  #
    #   ####       ###           ---   #
    #   #                              #
    #   #                   ---      ###
    #   #                              #
    #   #                        ---   #
    #                                  #
    #      /##L           ######       #
    #     /####L          ######       #
    #    /######L   @     ######  /#####
    ####################################]],
}
local hero = world:character{ position = level:find("@")[1], size = vec2(0.6, 1), corner = 0.25 }
local lift = world:collider{ shape = lob.shape.box{ size = vec2(2.5, 0.3) }, position = vec2(14, 5.5), one_way = true }
local buffer, facing, dashing, can_dash = 0, 1, false, true
lob.camera:set{ position = vec3(18, 8, 30), target = vec3(18, 8, 0), ortho = 24 }

local function dash(aim)
  hero.walk, dashing, can_dash = aim * dash_speed, true, false
  hero.velocity = hero.walk
  lob.wait(0.16)
  hero.walk, dashing = aim * run_speed, false
  hero.velocity = hero.walk
end

function lob.update(dt)
  local stick, wall = lob.clamp(key.axis("left", "right") + key.axis("a", "d"), -1, 1), hero.wall
  local pace = lob.move_toward(hero.walk.x, stick * run_speed, (hero.grounded and 90 or 45) * dt)
  buffer = key.pressed("space") and 0.12 or buffer - dt -- a press just before landing still counts
  facing, can_dash = stick ~= 0 and stick or facing, can_dash or hero.grounded and not dashing
  if not dashing then hero.walk = vec2(pace, 0) end
  if buffer > 0 and not dashing and (hero.can_jump or wall) then
    if wall and not hero.grounded then hero.walk = wall * 1.3 * run_speed end
    hero:jump(jump_speed)
    buffer = 0
  end
  local aim = vec2(stick, key.axis("down", "up")):normalized()
  if key.pressed("x") and can_dash then lob.task(dash, aim == vec2() and vec2(facing, 0) or aim) end
  if key.pressed("down") then hero:drop() end
  if wall and stick * wall.x < 0 and hero.velocity.y < -3 then hero.velocity = hero.velocity:with{ y = -3 } end
  hero.gravity_scale = dashing and 0 or hero.velocity.y > 0 and key.down("space") and 1 or fall_gravity
  lift:move_to(vec2(14 + 3.5 * math.sin(0.8 * world.time), 5.5))
  world:step(dt)
  lob.trace("hero", hero.position)
end

function lob.draw()
  gfx.shape(level, { width = 1.5 })
  gfx.shape(lift, { color = "#8fd3b6", width = 1.5 })
  gfx.shape(hero, { color = can_dash and "#f2c179" or "#61a5ef", width = 2 })
  lob.screen.text(vec2(16, 14), "Arrows run. Space jumps, higher if held. X dashes. Down drops.", "#8b96ad")
end
