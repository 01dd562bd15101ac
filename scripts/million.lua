-- A million particles. Each shell leaves one point at one speed, and the floor folds it into rings.
local gfx, param = lob.gfx, lob.param

local count, bounce = param("count", 1000000, 10000, 4000000, 10000), param("bounce", 0.85, 0, 1)
local glow = param("glow", 0.3, 0.05, 1)
local colors = { "#5a7fe0", "#6cb6e0", "#7fd6c2", "#f2c179", "#e88b8b" }

local world = lob.world{ gravity = vec3(0, -3, 0) }
world:collider{ shape = lob.shape.plane() }

local shells = {}
for i = 1, #colors do shells[i] = world:particles{ bounce = bounce, drag = 0.25 } end

function lob.update(dt)
  for i, shell in ipairs(shells) do
    if #shell == 0 then
      shell:emit{ count = count // #shells, position = vec3(0, 4, 0), spread = math.pi, speed = 3.6 - 0.6 * i }
    end
  end
  world:step(dt)
end

function lob.draw()
  lob.camera:set{ position = vec3.spherical(16, 0.05 * lob.time(), 1.25), target = vec3(0, 1.2, 0) }
  for i, shell in ipairs(shells) do
    gfx.particles(shell, nil, { color = lob.color(colors[i]):with{ a = glow }, width = 1 })
  end
end
