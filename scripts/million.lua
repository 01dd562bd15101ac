-- A million particles, in five shells that burst, fall and fold on the floor.
local gfx, param = lob.gfx, lob.param

local count, bounce = param("count", 1000000, 10000, 4000000, 10000), param("bounce", 0.85, 0, 1)
local glow = param("glow", 0.16, 0.02, 1)
local colors = { "#6f8ff0", "#6cb6e0", "#7fd6c2", "#f2c179", "#e88b8b" }

local world = lob.world{ gravity = vec3(0, -3, 0) }
world:collider{ shape = lob.shape.plane() }

local shells = {}
for i = 1, #colors do shells[i] = world:particles{ bounce = bounce, drag = 0.5, life = 3.5 + 0.6 * i } end

function lob.update(dt)
  world:step(dt)
  for i, shell in ipairs(shells) do
    if #shell == 0 then
      local center = vec3.spherical(5.5, i * 2 * math.pi / #shells, math.pi / 2) + vec3(0, 1.5 + 1.1 * i, 0)
      shell:emit{ count = count // #shells, position = center, spread = math.pi, speed = 3.2 }
    end
  end
end

function lob.draw()
  lob.camera:set{ position = vec3.spherical(24, 0.05 * lob.time(), 1.15), target = vec3(0, 0.2, 0) }
  for i, shell in ipairs(shells) do
    gfx.particles(shell, nil, { color = lob.color(colors[i]):with{ a = glow }, width = 1 })
  end
end
