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

check.test("the platformer's jump has the height that was typed, at any rate, and less if let go", function()
  for _, rate in ipairs{ 30, 60, 120 } do
    local path = play("platformer", rate, { "5 key space down" }, "--rate", rate, "--set", "time to apex=0.4")
    check.near(highest(path), 0.5 + 2.2)
    check.near(path[#path].y, 0.5)
  end
  check.equal(highest(play("platformer", 60, { "5 key space down", "8 key space up" })) < 0.5 + 1.8, true)
end)

check.test("the platformer allows a jump just after the ledge, and not long after", function()
  local run, fell = play("platformer", 80, { "1 key right down" }), 1
  while run[fell].y > 0.499 do fell = fell + 1 end
  check.equal(highest(play("platformer", 90, { "1 key right down", fell + 3 .. " key space down" })) > 2.3, true)
  check.near(highest(play("platformer", 70, { "1 key right down", fell + 12 .. " key space down" })), 0.5)
end)

check.test("the platformer's jump just misses the ledge, and a higher one reaches it", function()
  local events = { "1 key right down", "44 key space down", "90 key right up" }
  local missed, made = play("platformer", 110, events), play("platformer", 110, events, "--set", "jump height=2.8")
  check.near(highest(missed), 0.5 + 2.2, 0.01)
  check.equal(missed[110].y < 2, true)
  check.near(made[110].y, 0.5 + 2.4)
  check.equal(made[110].x > 8, true)
end)

check.test("the platformer's player stands still on the slope, and runs up it at full speed", function()
  local path = play("platformer", 140, { "1 key left down", "50 key left up", "110 key left down" })
  check.near(path[100].x, path[70].x)
  check.near(path[100].y, 0.5 + (-4 - (path[100].x - 0.3)) / 2, 1e-6)
  check.near((path[120].x - path[121].x) * 60, 7, 0.2)
end)

local to_the_lift = { "1 key left down", "82 key left up", "370 key left down", "388 key left up" }

check.test("the platformer's lift carries the player", function()
  local path = play("platformer", 560, to_the_lift)
  check.near(path[560].y, 2.5)
  check.near(path[560].x - path[420].x, 2.2 * (math.cos(560 / 60) - math.cos(420 / 60)), 0.05)
end)

check.test("the platformer's player slides slowly down a wall, and jumps off it", function()
  local events = { table.unpack(to_the_lift) }
  table.move({ "560 key left down", "568 key space down", "620 key space up", "650 key space down", "690 key space up",
    "700 key space down" }, 1, 6, #events + 1, events)
  local path = play("platformer", 710, events)
  check.near(path[695].x, -23.7, 1e-6)
  check.near((path[694].y - path[695].y) * 60, 2.5, 1e-6)
  check.equal(path[710].x > -23.3 and path[710].y > path[699].y + 1, true)
end)

check.test("the grapple holds the hero at the rope's length, lets go, and hooks the next ring", function()
  local events = { "1 key space down", "95 key space up", "125 key space down" }
  local path = play("grapple", 170, events, "--set", "reel speed=0")
  local function from(x, y, tick) return math.sqrt((path[tick].x - x) ^ 2 + (path[tick].y - y) ^ 2) end
  check.near(from(4, 8, 80), math.sqrt(5 ^ 2 + 2 ^ 2), 0.01)
  check.near(path[120].x - path[119].x, path[100].x - path[99].x)
  check.near(from(11, 8 + math.sin(2.4), 170), from(11, 8 + math.sin(2.4), 124), 0.01)
end)
