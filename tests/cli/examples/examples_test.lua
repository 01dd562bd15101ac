-- Every example runs and draws; those that are played get scripted input.
local check, process = require "check", require "process"

for name in process.shell("ls scripts").out:gmatch("([%w_]+)%.lua") do
  check.test(name .. " runs and draws", function()
    local picture = process.folder() .. "/picture.png"
    local result = process.lob(name, "--ticks", 90, "--size", "320x180", "--out", picture,
      name == "million" and "--set=count=10000" or "--headless")
    check.equal(result.err, "")
    check.equal(result.status, 0)
    local colors = tonumber(process.shell("identify -format %k " .. picture).out)
    check.equal(colors > 20, true, "the number of colours, " .. colors)
  end)
end

-- The example's first trace, as { x, y } by tick.
local function play(name, ticks, events, ...)
  local folder = process.folder()
  local input = process.write(folder .. "/input.txt", "lob-input 1\n" .. table.concat(events, "\n"))
  check.equal(process.lob(name, "--ticks", ticks, "--input", input, "--out", folder .. "/run.csv", ...).err, "")
  local path = {}
  for x, y in process.read(folder .. "/run.csv"):gmatch("\n[^,]*,[^,]*,([^,]*),([^,]*)") do
    path[#path + 1] = { x = tonumber(x), y = tonumber(y) }
  end
  return path
end

local function highest(path)
  local top = -math.huge
  for _, point in ipairs(path) do top = math.max(top, point.y) end
  return top
end

-- The platformer's hero starts with its centre at (16.5, 1.5), and a ledge 3 m high starts at x = 22.
check.test("the platformer's jump has the height that was typed, at any rate, and less if let go", function()
  for _, rate in ipairs{ 30, 60, 120 } do
    local path = play("platformer", rate, { "5 key space down" }, "--rate", rate, "--set", "time to apex=0.4")
    check.near(highest(path), 1.5 + 2.7, 1e-6)
    check.near(path[#path].y, 1.5, 1e-6)
  end
  check.equal(highest(play("platformer", 60, { "5 key space down", "8 key space up" })) < 1.5 + 2.2, true)
end)

check.test("the platformer's jump just misses the ledge, and a higher one reaches it", function()
  local events = { "1 key right down", "24 key space down", "70 key right up" }
  local missed, made = play("platformer", 110, events), play("platformer", 110, events, "--set", "jump height=3.2")
  check.near(highest(missed), 1.5 + 2.7, 0.01)
  check.near(missed[110].x, 21.7, 1e-6)
  check.near(made[110].y, 1.5 + 3, 1e-6)
end)

check.test("the platformer's hero slides slowly down a wall, and jumps off it", function()
  local events = { "1 key right down", "24 key space down", "58 key space up", "66 key space down" }
  local path = play("platformer", 80, events)
  check.near((path[62].y - path[63].y) * 60, 3 + 1.6 * 2 * 2.7 / 0.38 ^ 2 / 120, 1e-6)
  check.equal(path[78].x < 21 and path[78].y > path[65].y + 1.5, true)
end)

check.test("the platformer's hero crosses the hill at full speed, on the ground", function()
  local path = play("platformer", 100, { "1 key left down" })
  for tick = 10, 99 do
    check.near((path[tick].x - path[tick + 1].x) * 60, 8, 1e-4)
    check.near(path[tick].y, 1.5 + math.max(0, math.min(3, 13.3 - path[tick].x, path[tick].x - 4.7)), 1e-6)
  end
end)

check.test("the platformer's dash goes straight, once in the air, and reaches the lift", function()
  local events = { "1 key space down", "20 key up down", "20 key x down", "22 key x up", "34 key x down" }
  local path = play("platformer", 110, events)
  check.near((path[26].y - path[25].y) * 60, 24, 1e-6)
  check.equal(path[38].y - path[37].y < 8 / 60, true)
  check.near(path[110].y, 5.65 + 0.5, 1e-6)
  check.near(path[110].x - path[100].x, 3.5 * (math.sin(0.8 * 109 / 60) - math.sin(0.8 * 99 / 60)), 1e-6)
end)

check.test("the grapple holds the hero at the rope's length, lets go, and hooks the next ring", function()
  local events = { "1 key space down", "95 key space up", "125 key space down" }
  local path = play("grapple", 170, events, "--set", "reel speed=0")
  local function from(x, y, tick) return math.sqrt((path[tick].x - x) ^ 2 + (path[tick].y - y) ^ 2) end
  check.near(from(4, 8, 80), math.sqrt(5 ^ 2 + 2 ^ 2), 0.01)
  check.near(path[120].x - path[119].x, path[100].x - path[99].x)
  check.near(from(11, 8 + math.sin(2.4), 170), from(11, 8 + math.sin(2.4), 124), 0.01)
end)

-- Runs an example with `question`, which sees its locals, as the body of a function called after the last tick.
local function ask(name, ticks, events, question, ...)
  local input = process.write(process.folder() .. "/input.txt", "lob-input 1\n" .. table.concat(events, "\n"))
  local run = process.scene(process.read("scripts/" .. name .. ".lua") .. ([[
    local draw = lob.draw
    function lob.draw()
      draw()
      if lob.tick() == %d then %s end
    end]]):format(ticks, question), "--ticks", ticks, "--input", input, ...)
  check.equal(run.err, "")
  local numbers = {}
  for word in run.out:gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
  return table.unpack(numbers)
end

check.test("third_person's hero climbs the stairs, and its camera stays on its side of the wall", function()
  local y = ask("third_person", 150, { "1 key right down", "10 key right up", "12 key w down", "120 key w up" },
    "print(hero.position.y)")
  check.near(y, 2 + 0.9, 1e-6)
  local x = ask("third_person", 70, { "1 key right down", "60 key right up" }, "print(lob.camera.position.x)")
  check.near(x, -7.75 + 0.25, 1e-6)
end)

check.test("rotating_balls has a focal length of 250, and turns by the pointer's offset", function()
  local scale, x, y, z = ask("rotating_balls", 30, { "1 mouse 375 250" },
    "print(select(2, lob.camera:project(vec3(0, 0, -150))), (rotation * vec3(0, 0, 1)):unpack())")
  check.near(scale, 250 / (250 + 150))
  for i, wanted in ipairs{ math.sin(0.5), 0, math.cos(0.5) } do check.near(({ x, y, z })[i], wanted) end
end)

check.test("a corner of texture_mapping's triangle follows a drag, and stays where it is let go", function()
  local events = { "1 mouse 424 374", "2 button left down", "3 mouse 300 450", "4 button left up", "5 mouse 9 9" }
  local x, y = ask("texture_mapping", 6, events, "print(target[3]:unpack())")
  check.near(x, 300)
  check.near(y, 450)
end)

check.test("linear_maps says when its matrix is singular, or has no eigenvectors", function()
  for said, settings in pairs{
    ["singular, of rank 1"] = { "--set=a=2", "--set=b=1", "--set=c=1", "--set=d=0.5" },
    ["no real eigenvectors"] = { "--set=a=0", "--set=b=-1", "--set=c=1", "--set=d=0" },
  } do
    local picture = process.folder() .. "/picture.svg"
    check.equal(process.lob("linear_maps", "--ticks", 1, "--out", picture, table.unpack(settings)).err, "")
    check.contains(process.read(picture), said)
  end
end)

check.test("the balls in the pit come to rest inside it", function()
  check.equal(ask("ball_pit", 480, {}, [[
    local settled = 0
    for _, ball in ipairs(balls) do
      local inside = ball.position.y > radius - 0.01 and ball.position.x0z:abs():max(vec3(1.35)) == vec3(1.35)
      if inside and ball.velocity:length() < 0.01 then settled = settled + 1 end
    end
    print(settled)]], "--set", "balls=20", "--set", "friction=1"), 20)
end)

check.test("no drop of the fountain is under the terrain", function()
  local count, above = ask("fountain", 170, {}, [[
    local ground, above = lob.shape.mesh(terrain), 0
    for i = 1, #drops do
      if ground:raycast(drops:get(i) + vec3(0, 1e-6, 0), vec3(0, -1, 0)) then above = above + 1 end
    end
    print(#drops, above)]], "--set", "drops a second=60")
  check.near(count, 170, 1)
  check.equal(above, count)
end)

check.test("missiles reach the drone's sensor, and burst", function()
  local flying, sparks = ask("missiles", 300, {}, "print(#missiles, #sparks)")
  check.equal(flying < 5 / 0.15 / 2 and sparks > 0, true, ("%d flying, %d sparks"):format(flying, sparks))
end)

check.test("bullets hit the player and stay in the arena, and a shot breaks the crate that it is aimed at", function()
  local question = [[
    local outside = 0
    for i = 1, #bullets do
      if not arena:cell(bullets:get(i)) then outside = outside + 1 end
    end
    print(times_hit, outside, #arena:find("x"), arena:get(17, 12) == "x" and 1 or 0, player.position.x)]]
  local times_hit, outside, crates, ahead, x = ask("bullets", 600, { "1 key space down" }, question)
  check.equal(times_hit > 0, true)
  check.equal(outside, 0)
  check.equal(crates, 17 - 1)
  check.equal(ahead, 0)
  check.near(x, 16.5)
end)

check.test("orbits keeps a circle round, and its ship gains energy only from the engine", function()
  local question = [[
    local energy = ship.velocity:dot(ship.velocity) / 2 - strength / ship.position:length()
    print(planets[2].body.position:length(), energy)]]
  local radius, energy = ask("orbits", 600, {}, question)
  check.near(radius, 5.4, 1e-4)
  check.near(energy, -120 * (1 + 0.55) / (2 * 13), 1e-4)
  check.equal(select(2, ask("orbits", 60, { "1 key up down" }, question)) > energy + 0.5, true)
end)

check.test("only the middle box of tumble turns over", function()
  local longest, middle, shortest = ask("tumble", 200, {}, [[
    for _, box in ipairs(boxes) do
      local lowest = math.huge
      for _, tip in ipairs(box.trail) do lowest = math.min(lowest, tip.y) end
      print(lowest)
    end]])
  check.equal(longest > 1.5 and middle < -1.5 and shortest > 1.5, true)
end)

check.test("topple's tower stands until a stone hits it, and space rebuilds it", function()
  local function top(events)
    return ask("topple", 400, events, [[
      local top = 0
      for _, body in ipairs(world:bodies()) do top = math.max(top, body.position.y) end
      print(top)]])
  end
  check.near(top{ "1 button left down" }, 7.8, 0.1)
  check.equal(top{ "1 mouse 400 400", "2 button left down", "3 mouse 250 440", "9 button left up" } < 7, true)
  check.near(top{ "390 key space down" }, 7.8, 0.1)
end)

check.test("pinball's plunger sends the ball up its lane, and a key lifts one flipper", function()
  local events = { "1 key space down", "1 key left down", "60 key space up" }
  local y, left, right = ask("pinball", 90, events, "print(ball.position.y, flippers.left.angle, flippers.right.angle)")
  check.equal(y > 6, true)
  check.near(left, 0.95, 0.05)
  check.near(right, 0, 0.05)
end)

check.test("the billiard balls go where their paths said", function()
  local events = { "1 mouse 700 350", "5 button left down" }
  local moved, missed = ask("billiards", 5 + 89, events, [[
    local missed = 0
    for i, ball in ipairs(balls) do missed = math.max(missed, ball.position:distance(paths[i][91])) end
    print(balls[1].position:distance(paths[1][1]), missed)]])
  check.equal(moved > 0.1, true)
  check.near(missed, 0, 0.01)
end)

check.test("the car keeps to its track by itself, and reverses at a key", function()
  local radius, z, up = ask("car", 240, {},
    "print(car.position.x0z:length(), car.position.z, (car.rotation * UP).y)")
  check.near(radius, 28, 4)
  check.equal(z < -10 and up > 0.5, true)
  check.equal(ask("car", 90, { "1 key down down" }, "print(car.position.z)") > 1, true)
end)

check.test("the ragdoll falls in one piece, or hangs from the pointer", function()
  local question = [[
    local parts, span = world:bodies(), 0
    for _, part in ipairs(parts) do span = math.max(span, part.position:distance(parts[1].position)) end
    print(parts[1].position.y, span)]]
  local fallen, span = ask("ragdoll", 240, {}, question)
  check.equal(fallen < 2.2 and span < 1, true)
  local x, y = ask("ragdoll", 1, {}, "print(lob.camera:project(world:bodies()[2]:to_world{ 0, 0.1, 0 }):unpack())")
  local held = ask("ragdoll", 240, { ("1 mouse %.0f %.0f"):format(x, y), "1 button left down" }, question)
  check.equal(held > 2.3, true)
end)
