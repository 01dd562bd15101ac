-- The scene behind `lob model.obj`: one mesh file, framed.
local name = ...
local gfx, model = lob.gfx, lob.mesh.load(name)
local center, radius = model:bounding_sphere()
local low, high = model:bounds()
local vertices, _, faces = model:counts()
local size = high - low

-- The model is drawn with radius 1 and standing on the floor, so that any unit of length gives the same picture.
local scale = radius > 0 and 1 / radius or 1
local placement = mat4.scale(scale) * mat4.translate(-center:with{ y = low.y })
local middle = placement * center
lob.camera:set{ target = middle, position = middle + vec3(0.5, 0.35, 0.8):normalized() * 3.1 }

local caption = ("%s   %d vertices, %d faces   %.4g × %.4g × %.4g"):format(name, vertices, faces, size:unpack())

local crease = lob.param("crease degrees", 0, 0, 90, 1)

function lob.draw()
  gfx.grid{ size = 4, step = 0.25 }
  gfx.mesh(model, placement, { color = "#8fc7e8", hidden = "dim", crease = crease > 0 and math.rad(crease) or nil })
  lob.screen.text(vec2(16, 14), caption)
end
