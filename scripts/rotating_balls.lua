-- A cloud of balls in perspective, turned by the pointer's offset from the centre. A ball that is `depth` behind the
-- screen is drawn at focal / (focal + depth) of its size.
local gfx = lob.gfx
lob.config { size = vec2(500, 500) }

local focal = 250
local turning = 2 -- radians a second, with the pointer at an edge

-- From `focal` away, the 500 units of the screen's plane just fill the view.
lob.camera:set {
  position = vec3(0, 0, focal), target = vec3(), fov = 2 * math.atan(250 / focal), near = 1, far = 2000, orbit = false,
}

local balls = {}
for i = 1, 50 do
  balls[i] = {
    position = vec3(lob.uniform(-250, 250), lob.uniform(-250, 250), lob.uniform(-200, 200)),
    radius = lob.uniform(10, 20),
    color = lob.color.hsl(math.random(), 0.6, 0.66),
  }
end

local rotation = quat()

function lob.update(dt)
  local spin = (lob.mouse.position() / lob.size() * 2 - 1) * turning
  rotation = (quat.euler(spin.y * dt, spin.x * dt, 0) * rotation):normalized()
end

-- Discs shrink with distance, cover what is behind them and vanish behind the eye. Far ones are dimmed too.
function lob.draw()
  for _, ball in ipairs(balls) do
    local position = rotation * ball.position
    gfx.disc(position, ball.radius, ball.color:mix("#151a24", lob.clamp(0.25 - position.z / 700, 0, 0.7)))
  end
end
