-- One launch in a vacuum, with drag, and with drag and wind. lob.aim picks it so that the last of them meets the
-- moving target. Click the ground to put the target there and fire.
local gfx = lob.gfx

local speed = lob.param("speed", 22, 5, 40)
local drag = lob.param("drag", 0.015, 0, 0.05)
local wind = vec3(-1, 0, 0.4) * lob.param("headwind", 6, -15, 15)
local high = lob.param("high arc", true)

local muzzle, drift, target = vec3(-17, 1, 0), vec3(0, 0, -1.2), vec3(0, 0, 7)
local floor, ring = lob.shape.plane(), lob.mesh.torus { radius = 1, tube = 0.08, slices = 32, stacks = 4 }
local barrel = lob.mesh.cylinder { radius = 0.35, height = 2, slices = 10 }

local shots = {
  { name = "vacuum", color = lob.color("#61a5ef"), drag = 0, world = lob.world() },
  { name = "drag", color = lob.color("#98c379"), drag = drag, world = lob.world() },
  { name = "drag and wind", color = lob.color("#f0a860"), drag = drag, world = lob.world { wind = wind } },
}
for _, shot in ipairs(shots) do shot.world:collider { shape = floor } end
local launch, next_shot = nil, 0

lob.camera:set { position = vec3(-4, 15, 46), target = vec3(0, 8, 0), fov = 0.66 }

-- The points of a ball's flight, up to where it first lands.
local function predicted_arc(world, ball)
  local _, hits = world:predict(ball, 10, 2)
  return (world:predict(ball, hits[1] and hits[1].time - world.time or 10))
end

local function fire()
  local velocity, time = lob.aim {
    from = muzzle, to = target, target_velocity = drift, speed = speed, arc = high and "high" or "low",
    wind = wind, quadratic_drag = drag,
  }
  launch, next_shot = velocity, lob.time() + (time or 0) + 1
  if not velocity then return end
  for _, shot in ipairs(shots) do
    if shot.ball then shot.ball:remove() end
    shot.ball = shot.world:body { position = muzzle, velocity = velocity, quadratic_drag = shot.drag, friction = 5 }
    shot.arc = predicted_arc(shot.world, shot.ball)
  end
end

function lob.update(dt)
  local clicked = lob.mouse.pressed("left") and floor:raycast(lob.camera:ray(lob.mouse.position()))
  if clicked then target = clicked.point end
  if clicked or lob.time() >= next_shot then
    if target.z * drift.z > 0 then drift = -drift end
    fire()
  end
  target = target + drift * dt
  for _, shot in ipairs(shots) do shot.world:step(dt) end
end

function lob.draw()
  gfx.grid { size = 60, step = 2 }
  gfx.mesh(ring, target, launch and "#f0a860" or "#e5707a")
  gfx.mesh(barrel, mat4.compose(muzzle, quat.between(vec3(0, 1, 0), launch or target - muzzle)), { hidden = "hide" })
  if not launch then gfx.label(target + vec3(0, 1.5, 0), "out of reach", "#e5707a") end
  for i, shot in ipairs(shots) do
    if shot.ball then
      gfx.path(shot.arc, { color = shot.color:with { a = 0.7 }, width = 1.5 })
      gfx.disc(shot.ball, 0.28, shot.color)
      gfx.label(shot.arc[#shot.arc], shot.name, { color = shot.color, offset = vec2(0, i == 3 and 44 or 20) })
    end
  end
  lob.screen.text(vec2(16, 14), "Click the ground to move the target and fire.", "#8b96ad")
end
