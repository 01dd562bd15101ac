-- One box under each kind of transform, and an arm whose joints each move in their parent's space.
local gfx = lob.gfx
local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

local period = lob.param("period", 4, 1, 10)
local shear = lob.param("shear", 0.7, -2, 2)
local bend = lob.param("bend", 0.7, -1.5, 1.5)

local box, joint = lob.mesh.box(), lob.mesh.sphere { radius = 0.16, slices = 12, stacks = 6 }
local bone = lob.mesh.box { size = vec3(0.3, 1.2, 0.3) }:transform(mat4.translate(Y * 0.75))
local hinge, turned = vec3(0.5, -0.5, 0), quat.euler(0.6, 1.2, 0.4)

-- Each gives its matrix at `t`, from 0 to 1.
---@type { [1]: string, [2]: string, [3]: function, pivot: lob.Vec3? }[]
local exhibits = {
  { "translate", "#61a5ef", function(t) return mat4.translate(vec3(0.4, 0.8, 0) * t) end },
  { "scale", "#56c2c0", function(t) return mat4.scale(vec3(1):lerp(vec3(1.6, 0.4, 1.6), t)) end },
  { "shear", "#98c379", function(t) return mat4.shear { xy = shear * t } end },
  { "turn about a pivot", "#e5c07b", function(t) return mat4.rotate(Z, -t, hinge) end, pivot = hinge },
  { "slerp", "#e5707a", function(t) return mat4(quat():slerp(turned, t)) end },
}

local base = lob.transform { position = vec3(0, 0, -4), scale = 1.2 }
local elbow = lob.transform { parent = base, position = Y * 1.5, scale = 0.8 }
local wrist = lob.transform { parent = elbow, position = Y * 1.5, scale = 0.8 }

lob.camera:set { position = vec3(1, 5, 12.5), target = vec3(0, 1, 0), fov = 0.62 }

local t = 0

function lob.update()
  t = (1 - math.cos(2 * math.pi * lob.time() / period)) / 2
  base.rotation = quat.axis_angle(Y, lob.time() / period) * quat.axis_angle(X, 0.2 * t)
  elbow.rotation = quat.axis_angle(Z, bend * t)
  wrist.rotation = elbow.rotation
end

function lob.draw()
  gfx.grid()
  for i, exhibit in ipairs(exhibits) do
    local name, color, matrix = exhibit[1], exhibit[2], exhibit[3]
    local stand = mat4.translate(vec3(2.5 * (i - 3), 0.5, 1.5))
    gfx.mesh(box, stand, "#8492b060")
    gfx.mesh(box, stand * matrix(t), { color = color, width = 2 }) -- the right side applies first
    if exhibit.pivot then gfx.line(stand * (exhibit.pivot - Z), stand * (exhibit.pivot + Z), color) end
    gfx.label(stand * vec3(0, -0.5, 1.7), name, color)
  end
  for _, part in ipairs { base, elbow, wrist } do
    gfx.mesh(joint, part, { color = "#c099f0", hidden = "hide" })
    gfx.mesh(bone, part, { color = "#c099f0", width = 1.5, hidden = "dim" })
  end
  gfx.axes(wrist:matrix() * mat4.translate(Y * 1.5))
  gfx.label(base.position + vec3(1.5, 0.8, 0), "hierarchy", "#c099f0")
end
