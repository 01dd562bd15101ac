-- A box spins steadily about its longest or its shortest axis, but about the middle one it flips over and over.
-- Nothing touches these three. Each starts a little off its axis, and only the middle one lets that error grow.
local gfx, param = lob.gfx, lob.param

local size = vec3(param("length", 2.4, 1.8, 3), param("width", 1.5, 0.8, 1.7), param("thickness", 0.4, 0.1, 0.7))
local speed, wobble = param("spin", 5, 1, 12), param("wobble", 0.03, 0, 0.3)
local UP, TRAIL = vec3(0, 1, 0), 200

local world = lob.world{ gravity = vec3() }
local boxes = {
  { name = "longest axis", axis = vec3(1, 0, 0), color = lob.color("#6cb6e0") },
  { name = "middle axis", axis = vec3(0, 1, 0), color = lob.color("#f2c179") },
  { name = "shortest axis", axis = vec3(0, 0, 1), color = lob.color("#8fd3b6") },
}
for i, box in ipairs(boxes) do
  box.body = world:body{ position = vec3(4.2 * (i - 2), 0, 0), size = size, turns = true, solid = false,
    rotation = quat.between(box.axis, UP), spin = vec3(wobble, 1, wobble) * speed }
  box.trail = {}
end
lob.camera:set{ position = vec3(0.6, 5, 22), target = vec3(0.6, 0, 0), fov = 0.46 }

function lob.update(dt)
  local hit = lob.mouse.pressed("left") and world:pick(lob.mouse.position())
  for _, box in ipairs(boxes) do
    local body = box.body
    if hit and hit.other == body then -- two opposite pushes turn it, and leave it where it is
      body:impulse(hit.normal * -0.8, hit.point)
      body:impulse(hit.normal * 0.8)
    end
    if lob.key.pressed("space") then
      body.rotation, body.spin, box.trail = quat.between(box.axis, UP), vec3(wobble, 1, wobble) * speed, {}
    end
  end
  world:step(dt)

  for _, box in ipairs(boxes) do
    table.insert(box.trail, box.body:to_world(box.axis * 1.9))
    if #box.trail > TRAIL then table.remove(box.trail, 1) end
  end
  lob.plot("middle axis", (boxes[2].body.rotation * UP).y) -- 1 is upright, and -1 upside down
end

function lob.draw()
  for _, box in ipairs(boxes) do
    local body, color = box.body, box.color
    local tip = body:to_world(box.axis * 1.9)
    gfx.shape(body, { color = color, fill = color:mix("#14171f", 0.8), width = 1.5 })
    gfx.line(body, tip, { color = color, width = 1.5 })
    gfx.disc(tip, 0.06, color)
    for i = 2, #box.trail do
      gfx.line(box.trail[i - 1], box.trail[i], { color = color:with{ a = i / #box.trail }, width = 1.5 })
    end
    gfx.label(body.position - UP * 2.6, box.name, { color = color, size = 16 })
  end
  lob.screen.text(vec2(16, 14), "Click a box to knock it. Space to spin them afresh.", "#8b96ad")
end
