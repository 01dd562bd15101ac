-- A slingshot and a tower of blocks, which tip and tumble because they have `turns = true`.
local gfx, mouse, param = lob.gfx, lob.mouse, lob.param

local floors, friction = param("floors", 5, 1, 7, 1), param("friction", 0.6, 0, 1)
local power, mass = param("power", 8, 3, 14), param("stone mass", 6, 1, 30)
local SLING, REACH, RADIUS = vec3(-6, 2.4, 0), 2, 0.3

local world = lob.world{}
world:collider{ shape = lob.shape.plane() }
lob.camera:set{ position = vec3(-8, 7, 28), target = vec3(2, 3.9, 0), fov = 0.47, orbit = false }

local function block(x, y, size, color)
  world:body{ position = vec3(x, y, 0), size = size, turns = true, friction = friction, data = color }
end

local function build()
  for _, body in ipairs(world:bodies()) do body:remove() end
  for floor = 0, floors - 1 do
    local y, bays = floor * 1.5, (floors - floor + 1) // 2
    local left = 5 - bays * 0.8
    for i = 0, bays do block(left + i * 1.6, y + 0.625, vec3(0.3, 1.25, 1.2), "#7f93b8") end
    for i = 1, bays do block(left + i * 1.6 - 0.8, y + 1.375, vec3(1.58, 0.25, 1.4), "#6cb6e0") end
  end
  block(5, floors * 1.5 + 0.3, 0.6, "#8fd3b6")
end
build()

local rock = lob.mesh.icosahedron{ radius = RADIUS * 1.1 }
local pull, grip, played = vec3(), nil, false

local function stone()
  return { position = SLING + pull, velocity = pull * -power, radius = RADIUS, mass = mass, turns = true,
    friction = friction, bounce = 0.2, rolling_friction = 0.2 }
end

function lob.update(dt)
  local fire = grip and mouse.released("left")
  if mouse.pressed("left") then grip, played = mouse.position(), true end
  if lob.key.pressed("space") then build() end
  if grip then
    pull = ((mouse.position() - grip) * vec2(1, -1) / 80):limit(REACH).xy0
  elseif not played and lob.time() < 1 + dt then -- the first shot takes itself
    pull, fire = vec3(-1.75, -0.8, 0) * math.min(lob.time() * 1.5, 1), lob.time() >= 1
  end
  if fire then
    if pull:length() > 0.2 then world:body(stone()) end
    pull, grip = vec3(), nil
  end
  world:step(dt)
end

function lob.draw()
  gfx.grid{ size = 60, color = "#8492b028" }
  for _, body in ipairs(world:bodies()) do
    local color = lob.color(body.data or "#f2c179")
    local style = { color = color, fill = color:mix("#14171f", 0.8) }
    if body.radius > 0 then gfx.mesh(rock, body, style) else gfx.shape(body, style) end
  end
  for side = -1, 1, 2 do
    local prong = SLING + vec3(0.3, 0, 0.6) * side
    gfx.path({ SLING.x0z, SLING - vec3(0, 1.1, 0), prong - vec3(0, 0.6, 0), prong }, { color = "#7f93b8", width = 4 })
    gfx.line(prong, SLING + pull, { color = "#e88b8b", width = 1.5 })
  end
  gfx.mesh(rock, SLING + pull, { color = "#f2c179", fill = "#403931" })
  if pull:length() > 0.2 then
    for _, point in ipairs((world:predict(stone(), 0.7, 20))) do gfx.point(point, { color = "#f2c179", width = 3 }) end
  end
  lob.screen.text(vec2(16, 14), "Drag back and let go to shoot. Space to rebuild.", "#8b96ad")
end
