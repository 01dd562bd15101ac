-- Open this file with lob, then change it and save. F1 lists the window's keys.
local box, angle = lob.mesh.box(), 0

function lob.update(dt)
  angle = angle + lob.param("speed", 1, 0, 5) * dt
end

function lob.draw()
  lob.gfx.grid()
  lob.gfx.mesh(box, mat4.translate(vec3(0, 1, 0)) * mat4.rotate_y(angle), "orange")
end
