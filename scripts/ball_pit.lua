-- Balls pour into a pit, pile up and come to rest. Click one to flick it.
local gfx, param, shape = lob.gfx, lob.param, lob.shape

local count, radius = param("balls", 300, 10, 2000, 10), param("radius", 0.16, 0.05, 0.3)
local bounce, friction = param("bounce", 0.4, 0, 1), param("friction", 0.2, 0, 1)
local colors = { "#6f8ff0", "#6cb6e0", "#7fd6c2", "#f2c179", "#e88b8b" }

local world = lob.world{}
world:collider{ shape = shape.plane() }
for _, inward in ipairs{ vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) } do
  world:collider{ shape = shape.plane{ point = inward * -1.5, normal = inward } }
end
local pit, balls = lob.mesh.box{ size = vec3(3, 1.6, 3) }, {}
lob.camera:set{ position = vec3(3.3, 3.4, 5), target = vec3(0, 0.7, 0) }

function lob.update(dt)
  if #balls < count then
    local turn = #balls * 2.4 -- each starts well away from the last
    local color = lob.color(colors[1 + #balls * #colors // count]):mix("#14171f", lob.uniform(0, 0.25))
    balls[#balls + 1] = world:body{ position = vec3(math.cos(turn), 3.4, math.sin(turn)), radius = radius,
      velocity = lob.random_direction() + vec3(0, -2, 0), bounce = bounce, friction = friction, data = color }
  end
  local hit = lob.mouse.pressed("left") and world:pick(lob.mouse.position())
  if hit and hit.other.data then hit.other:impulse(vec3(0, 7, 0) - hit.normal * 2) end
  world:step(dt)
end

function lob.draw()
  gfx.grid{ size = 8, step = 0.5 }
  gfx.mesh(pit, vec3(0, 0.8, 0), "#7f93b8")
  for _, ball in ipairs(balls) do
    gfx.disc(ball.position, ball.radius, { color = "#14171f", fill = ball.data })
  end
  lob.screen.text(vec2(16, 14), "Click a ball to flick it.", "#8b96ad")
end
