-- A second camera sweeps a field of objects, and those outside its frustum dim. A game would not draw them at all.
local gfx, shape, param = lob.gfx, lob.shape, lob.param

local orthographic = param("orthographic", false)
local fov, far = param("fov", 0.4, 0.2, 1.5), param("far", 9, 2, 14)

local crate, ball = lob.mesh.box{ size = 0.5 }, lob.mesh.icosphere{ radius = 0.3, detail = 0 }
local objects = {}
for x = -7, 7 do
  for z = -7, 7 do
    local center = vec3(x + lob.uniform(-0.2, 0.2), 0.25, z + lob.uniform(-0.2, 0.2)) * vec3(1.3, 1, 1.3)
    if center:length() > 1.8 and center:length() < 9.5 then
      local is_crate = (x + z) % 2 == 0
      local bounds = is_crate and shape.box{ center = center, size = 0.5 }
        or shape.sphere{ center = center, radius = 0.3 }
      objects[#objects + 1] = { mesh = is_crate and crate or ball, bounds = bounds }
    end
  end
end

lob.camera:set{ position = vec3(0, 21, 16.5), target = vec3(0, 0, 1.3) }

function lob.draw()
  local eye = vec3(0, 0.5, 0)
  local view = mat4.look_at(eye, eye + vec3.spherical(1, 1.7 + 0.4 * lob.time(), math.pi / 2))
  local projection = orthographic and mat4.ortho(-2.5, 2.5, -1, 1, 1, far) or mat4.perspective(fov, 2.6, 1, far)
  local frustum, seen = shape.frustum(projection * view), 0

  for _, object in ipairs(objects) do
    local visible = frustum:overlaps(object.bounds)
    if visible then seen = seen + 1 end
    gfx.mesh(object.mesh, object.bounds.center, { color = visible and "#f2c179" or "#475468", hidden = "hide" })
  end
  gfx.shape(frustum, { color = "#6cb6e0", width = 1.5 })
  gfx.point(eye, "#6cb6e0")
  lob.screen.text(vec2(16, 14), ("%d of %d in view"):format(seen, #objects))
end
