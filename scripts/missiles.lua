-- Missiles pursue a drone, and a sensor that follows the drone tells when one gets there.
local gfx, param = lob.gfx, lob.param

local limits = { speed = param("speed", 9, 2, 20), acceleration = param("acceleration", 14, 2, 60) }
local interval, fuse = param("interval", 0.15, 0.05, 2), param("fuse radius", 0.6, 0.2, 2)

local world = lob.world{ gravity = vec3() }
local drone = world:body{ position = vec3(5, 4, 0) }
local sensor = world:collider{ shape = lob.shape.sphere{ radius = fuse }, parent = drone, sensor = true }
local sparks = world:particles{ drag = 2.5, life = 0.7 }
local missiles = {}

local dart = lob.mesh.cone{ radius = 0.1, height = 0.5, slices = 5 }:transform(mat4.rotate_x(-math.pi / 2))
local hull = lob.mesh.octahedron{ radius = 0.35 }
lob.camera:set{ position = vec3(0, 8, 18), target = vec3(0, 3, 0) }

local function launch()
  local velocity = vec3(0, 8, 0) + lob.random_direction() * 5
  missiles[#missiles + 1] = world:body{ position = vec3(-7, 0, 3), velocity = velocity, data = {} }
end

lob.task(function()
  while true do
    launch()
    lob.wait(interval)
  end
end)

function lob.update(dt)
  local t = lob.time() * 0.8
  local goal = vec3(2 + 4.5 * math.cos(t), 4 + math.sin(2 * t), 4 * math.sin(t))
  drone.acceleration = lob.steer.arrive(drone, goal, limits)
  for _, missile in ipairs(missiles) do missile.acceleration = lob.steer.pursue(missile, drone, limits) end
  world:step(dt)

  for _, hit in ipairs(world:hits()) do
    if hit.other == sensor then
      sparks:emit{ count = 50, position = hit.point, spread = math.pi, speed = { 1, 5 } }
      hit.body:remove()
    end
  end
  for i = #missiles, 1, -1 do
    local trail = missiles[i].data
    table.insert(trail, missiles[i].position)
    if missiles[i].removed or #trail * dt > 6 then table.remove(missiles, i):remove() end
  end
end

function lob.draw()
  gfx.grid{ size = 20 }
  gfx.mesh(hull, drone, "#8fd3b6")
  gfx.disc(drone.position, fuse, "#8fd3b618")
  for _, missile in ipairs(missiles) do
    gfx.path(missile.data, "#6cb6e080")
    gfx.mesh(dart, mat4.compose(missile.position, quat.look(missile.velocity)), "#d8dee9")
  end
  gfx.particles(sparks, nil, "#f2c179")
end
