-- Open this file with lob, then change it and save. Space kicks the ball, and F1 lists the window's keys.
local gfx = lob.gfx

local world = lob.world()
world:collider { shape = lob.shape.plane() }
local ball = world:body { position = vec3(0, 3, 0), radius = 0.3, bounce = lob.param("bounce", 0.9, 0, 1) }
local skin = lob.mesh.sphere { radius = ball.radius }
lob.camera:set { position = vec3(5, 4.5, 9), target = vec3(0, 2.4, 0) }

function lob.update(dt)
  if lob.key.pressed("space") then ball.velocity = vec3(0, 7, 0) end
  world:step(dt)
  lob.trace("ball", ball)
end

function lob.draw()
  gfx.grid()
  gfx.mesh(skin, ball, "orange")
end
