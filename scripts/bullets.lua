-- Turrets fill a tile arena with bullets, which are particles that report their hits. Layers say who meets whom.
local gfx, key, param, shape = lob.gfx, lob.key, lob.param, lob.shape

local speed, interval = param("bullet speed", 3.5, 1, 12), param("interval", 0.16, 0.03, 1)

local world = lob.world{ flat = true, gravity = vec3() }
local arena = world:tiles{
  legend = {
    ["#"] = {}, ["x"] = { shape = shape.box{ size = 0.8 } }, ["T"] = { shape = shape.sphere{ radius = 0.35 } },
  },
  map = [[
    #################################
    ###             #             ###
    #                               #
    #                               #
    #         ##         ##         #
    #         #           #         #
    #    T          T          T    #
    #                               #
    #                               #
    #                               #
    #         #           #         #
    #   xx    ##   xxx   ##    xx   #
    #   xx      xx     xx      xx   #
    #                               #
    #               @               #
    ###     x               x     ###
    #################################]],
}
local player = world:body{ position = arena:find("@")[1], radius = 0.25, layer = "player", friction = 0 }
local bullets = world:particles{ radius = 0.1, meets = { "default", "player" }, hits = true, vanish = true }
local shots = world:particles{ radius = 0.1, layer = "shots", meets = { "default" }, hits = true, vanish = true }
local sparks = world:particles{ drag = 6, life = 0.3, meets = {} }
lob.camera:set{ position = vec3(16.5, 9.4, 30), target = vec3(16.5, 9.4, 0), ortho = 23.5, orbit = false }

local function turret(position, arms, turn, pause)
  while true do
    for arm = 1, arms do
      local direction = vec2.polar(1, turn * lob.time() + 2 * math.pi * arm / arms)
      bullets:add(position.xy + direction * 0.5, direction * speed)
    end
    lob.wait(pause)
  end
end
local left, middle, right = table.unpack(arena:find("T"))
lob.task(turret, left, 3, 0.8, interval)
lob.task(turret, middle, 24, 0.3, 8 * interval)
lob.task(turret, right, 3, -0.8, interval)

local facing, reload, hurt, times_hit, played = vec2(0, 1), 0, 0, 0, false

local function burst(hit, count, spread)
  sparks:emit{ count = count, position = hit.point, direction = hit.normal, spread = spread, speed = { 1, 5 } }
end

local function break_crate(column, row)
  arena:set(column, row, " ")
  lob.wait(12)
  arena:set(column, row, "x")
end

function lob.update(dt)
  local move, fires = vec2(key.axis("left", "right"), key.axis("down", "up")):normalized(), key.down("space")
  played = played or fires or move ~= vec2() -- it shoots by itself until you press a key
  if not played then facing = vec2.polar(1, math.pi / 2 + 1.6 * math.sin(0.6 * lob.time())) end
  if move ~= vec2() and not fires then facing = move end
  player.velocity = lob.damp(player.velocity.xy, move * 7, 0.03, dt)
  reload, hurt = reload - dt, lob.damp(hurt, 0, 0.12, dt)
  if reload <= 0 and (fires or not played) then
    shots:add(player.position, facing * 16)
    reload = played and 0.12 or 0.7
  end
  world:step(dt)

  for _, hit in ipairs(world:hits()) do
    if hit.other == player then
      hurt, times_hit = 1, times_hit + 1
      burst(hit, 20, math.pi)
    elseif hit.particles == shots and hit.other == arena.colliders["x"] then
      lob.task(break_crate, hit.column, hit.row)
      burst(hit, 60, math.pi)
    elseif hit.particles then
      burst(hit, 2, 1)
    end
  end
end

function lob.draw()
  gfx.shape(arena.colliders["#"], { width = 1.5 })
  gfx.shape(arena.colliders["x"], { color = "#c9a97a", width = 1.5 })
  gfx.shape(arena.colliders["T"], { color = "#e88b8b", width = 2 })
  gfx.particles(bullets, nil, { color = "#e88b8b", width = 7 })
  gfx.particles(shots, nil, { color = "#8fd3b6", width = 7 })
  gfx.particles(sparks, nil, "#f2c179b0")
  gfx.disc(player, player.radius, lob.color("#8fd3b6"):mix("#ff6060", hurt))
  gfx.line(player.position.xy + facing * 0.4, player.position.xy + facing * 0.6, { color = "#8fd3b6", width = 2 })
  local help = "Arrows move. Hold space to keep your aim and shoot the crates. Times hit: "
  lob.screen.text(vec2(16, 14), help .. times_hit, "#8b96ad")
end
