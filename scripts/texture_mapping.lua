-- A texture is a map from places on a shape to places (UVs) in an image.
-- Drag the corners of either triangle, and point at the globe.
local gfx, screen, mouse = lob.gfx, lob.screen, lob.mouse
lob.config { size = vec2(1280, 720) }
lob.camera:set { position = vec3(-1.15, 0, 4), target = vec3(-1.15, 0, 0), ortho = 3, orbit = false }

local SEA, LAND = lob.color "#27496d", lob.color "#8fbf8f"
local image = lob.image(256, 128, function(x, y)
  local height = lob.noise((vec3.spherical(1.6, x / 128 * math.pi, y / 128 * math.pi) + vec3(3)):unpack())
  local color = SEA:mix(LAND, lob.clamp(height * 25, 0, 1))
  return (x % 32 == 1 or y % 32 == 1) and color:mix("white", 0.25) or color
end)

-- The whole image is shown in a frame. V goes up, and the screen's Y goes down.
local corner, size = vec2(80, 60), vec2(512, 256)
local uv_to_screen = mat3.translate(corner + size.y * vec2(0, 1)) * mat3.scale(size * vec2(1, -1))
local screen_to_uv = assert(uv_to_screen:inverse())

local source = { vec2(140, 290), vec2(400, 270), vec2(250, 85) }
local target = { vec2(100, 630), vec2(580, 580), vec2(420, 370) }
local COLORS = { "#e5707a", "#ebcb8b", "#88c0d0" }
local held

local globe, ball = lob.mesh.sphere { radius = 1, slices = 64, stacks = 32 }, lob.shape.sphere { radius = 1 }
local spin = 0

function lob.update(dt)
  spin = spin + lob.param("spin", 0.2, -1, 1) * dt
  if not mouse.down("left") then held = nil end
  for _, points in ipairs { source, target } do
    for i, point in ipairs(points) do
      if mouse.pressed("left") and point:distance(mouse.position()) < 16 then held = { points = points, index = i } end
    end
  end
  if held then held.points[held.index] = mouse.position() end
end

local function draw_triangle_part(points, uvs, style)
  local places = {}
  for i, uv in ipairs(uvs) do places[i] = screen_to_uv * uv end
  screen.triangle(image, points, places, style)
end

function lob.draw()
  local frame = {}
  for i, uv in ipairs { vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1) } do frame[i] = uv_to_screen * uv end
  for _, half in ipairs { { frame[1], frame[2], frame[3] }, { frame[1], frame[3], frame[4] } } do
    draw_triangle_part(half, half)
  end
  screen.text(corner - vec2(0, 8), "The image", { valign = "bottom" })

  -- Three pairs of points fix one affine map, which keeps straight lines straight and parallel ones parallel.
  draw_triangle_part(target, source, { width = 1.5 })
  screen.polygon(source, { width = 1.5 })
  for i, color in ipairs(COLORS) do
    screen.circle(source[i], 6, { fill = color })
    screen.circle(target[i], 6, { fill = color })
  end

  -- A point of the globe, turned back into the globe's own frame, gives its UV.
  local turn = mat4.rotate_x(0.35) * mat4.rotate_y(spin)
  gfx.mesh(globe, turn, { texture = image })
  local hit = ball:raycast(lob.camera:ray(mouse.position()))
  local point = hit and hit.point or vec3(0, 0, 1)
  local uv = lob.sphere_uv(vec3(), turn:transpose() * point)
  local pixel = assert(lob.camera:project(point))
  for _, place in ipairs { pixel, uv_to_screen * uv } do screen.circle(place, 7, { color = "white", width = 2 }) end
  gfx.label(vec3(0, -1.12, 0), ("u %.3f   v %.3f"):format(uv:unpack()), { font = "mono" })
end
