-- A guard follows a walker with dot and cross products. The dot tells ahead from behind and how bright the light is;
-- the cross tells which way to turn. Shapes answer for the fence, the line of sight and the earshot.
local gfx, shape, param = lob.gfx, lob.shape, lob.param

local half_angle, turn_speed = param("half angle", 0.5, 0.1, 1.5), param("turn speed", 0.4, 0, 3)
local up, reach = vec3(0, 1, 0), 6.5
local blue, amber, rose, grey = "#6cb6e0", lob.color("#f2c179"), "#e88b8b", "#7d8a9c"

local fence = shape.plane{ point = vec3(0, 0, -2.5), normal = vec3(0, 0, 1) }
local earshot = shape.sphere{ radius = 1.3 }
local body = lob.mesh.cone{ radius = 0.22, height = 0.7, slices = 8 }
local facing, walker = vec3(-1, 0, 0), vec3()
lob.camera:set{ position = vec3(0, 8.6, 5.8), target = vec3(0, 0, -0.8) }

-- The cosine of the angle to a point is 1 dead ahead, and falls toward the edge of the beam.
local function light_at(point)
  local cosine = facing:dot(point:normalized())
  local beam = lob.clamp(lob.remap(cosine, math.cos(half_angle), 1, 0, 1), 0, 1)
  return beam * math.max(0, 1 - (point:length() / reach) ^ 2)
end

-- The cross product points up when the walker is to the left.
local function side() return facing:cross(walker:normalized()).y end

function lob.update(dt)
  local angle = 0.7 + 0.4 * lob.time()
  walker = vec3(4.2 * math.cos(angle), 0, -1.2 - 2.9 * math.sin(angle))
  facing = quat.axis_angle(up, lob.clamp(10 * side(), -1, 1) * turn_speed * dt) * facing
end

function lob.draw()
  gfx.grid{ size = 12 }
  for x = -reach, reach, 0.25 do
    for z = -reach, reach, 0.25 do
      local light = light_at(vec3(x, 0, z))
      if light > 0 then gfx.point(vec3(x, 0, z), amber:with{ a = light }) end
    end
  end

  local footsteps = shape.sphere{ center = walker, radius = 0.7 }
  local heard, crossing = earshot:overlaps(footsteps), fence:segment(vec3(), walker)
  for _, sphere in ipairs{ earshot, footsteps } do
    local outline = {}
    for i = 0, 64 do outline[i + 1] = sphere.center + vec3.spherical(sphere.radius, i * math.pi / 32, math.pi / 2) end
    gfx.path(outline, heard and rose or grey)
  end
  gfx.shape(shape.box{ center = fence.point + up * 0.25, size = vec3(12, 0.5, 0) }, blue)
  gfx.line(walker, fence:closest(walker), blue)
  gfx.line(vec3(), walker, grey)
  if crossing then gfx.disc(crossing.point, 0.08, rose) end
  gfx.mesh(body, up * 0.35, { color = amber, hidden = "hide" })
  gfx.arrow(vec3(), facing * 2, { color = amber, width = 2 })
  gfx.disc(walker, 0.16, lob.color(grey):mix("white", light_at(walker)))

  local ahead = facing:dot(walker:normalized())
  for i, line in ipairs{
    ("dot    %5.2f  %s, light %.0f%%"):format(ahead, ahead > 0 and "ahead" or "behind", 100 * light_at(walker)),
    ("cross  %5.2f  turn %s"):format(side(), side() > 0 and "left" or "right"),
    ("fence  %5.2f  %s"):format(fence:distance(walker), crossing and "beyond it" or "on this side"),
    heard and "within earshot" or "out of earshot",
  } do
    lob.screen.text(vec2(16, 20 * i - 6), line, { font = "mono" })
  end
end
