-- `--solve` and `--slack`.
local check, gap, process = require "check", require "gap_scene", require "process"
local test, equal = check.test, check.equal

-- Its range is speed^2 sin(2 angle) / 10.
local THROW = [[
local speed, angle = lob.param("speed", 10, 1, 20), math.rad(lob.param("angle", 40, 0, 90))
local count, _ = lob.param("count", 1, 0, 9, 1), lob.param("on", true)
local world = lob.world { gravity = vec3(0, -10, 0) }
world:collider { shape = lob.shape.plane() }
local ball = world:body { velocity = vec2.polar(speed, angle), friction = 100 }
print("set up")
function lob.update(dt)
  world:step(dt)
  landed = world:hits()[1]
  if landed and not lingers then FINISH end
end]]

local function solve(goal, ...)
  return process.scene((THROW:gsub("FINISH", "lob.quit()")), "--solve", "angle", "--goal", goal, ...)
end

test("--solve gives the angle for a range that is nearest to the present one", function()
  for _, range in ipairs { 2, 7.3, 9.99 } do
    local low = math.deg(math.asin(range / 10)) / 2
    for present, wanted in pairs { [40] = low, [50] = 90 - low } do
      local result = solve("landed.point.x = " .. range, "--set", "angle=" .. present)
      check.near(tonumber(result.out:match("^angle=(.*)\n$")), wanted, 1e-6)
      equal(result.err .. result.status, "0")
    end
  end
  equal(solve("landed.point.x == 5").out, "angle=15\n")
  equal(solve("landed.point.x=10").out, "angle=45\n")
end)

test("with no answer, --solve gives status 3 and the nearest miss", function()
  local result = solve("landed.point.x = 12")
  equal(result.out .. result.status, "angle=45\n3")
  check.contains(result.err, "the nearest miss is angle=45, which gives 10\n")
end)

test("the run's end is its length, a quit, an exit or --until", function()
  local endless, exiting = THROW:gsub("FINISH", ""),
    THROW:gsub("FINISH", "lob.task(function() lob.wait() os.exit() end)")
  equal(process.scene(endless, "--seconds", 0.5, "--solve", "angle", "--goal", "ball.velocity.y = 0").out, "angle=30\n")
  equal(process.scene(endless, "--solve", "angle", "--goal", "landed.point.x = 5", "--until", "landed").out,
    "angle=15\n")
  equal(process.scene(exiting, "--solve", "count", "--goal", "lob.tick() * 0 + count = 4").out, "count=4\n")
end)

test("--solve passes many jumps, and minds the scale of its goal", function()
  local function solved(goal, more)
    return process.scene("a = lob.param('a', 0, 0, 100)" .. (more or ""), "--solve", "a", "--goal", goal).out
  end
  equal(solved("a < 90 and (a % 3 < 1.5 and 1 or -1) or a - 95 = 0"), "a=95\n")
  equal(solved("a * 1e-9 = 5.1e-8"), "a=51\n")
  equal(solved("a + lob.tick() = 7", " lob.quit()"), "a=7\n")
end)

test("the outputs are of the solved run", function()
  local result = solve("landed.point.x = 5", "--out", "tuning.json")
  equal(result.out, "angle=15\nset up\n")
  check.contains(process.read(result.folder .. "/tuning.json"), '"angle": 15,')
end)

test("--solve refuses what it cannot solve", function()
  for cause, words in pairs {
    ["did you mean 'angle'"] = { "--solve", "angel", "--goal", "1 = 1" },
    ["only a number"] = { "--solve", "on", "--goal", "1 = 1" },
    ["go together"] = { "--solve", "angle" }, ["'EXPR = NUMBER', got 'x'"] = { "--solve", "angle", "--goal", "x" },
    ["'EXPR = NUMBER', got 'x >= 1'"] = { "--solve", "angle", "--goal", "x >= 1" },
    ["did you mean 'ball'"] = { "--solve", "angle", "--goal", "bal.x = 1" },
    ["not a number"] = { "--solve", "angle", "--goal", "ball.position = 1" }, ["--input"] = { "--slack", "landed" },
  } do
    local result = process.scene((THROW:gsub("FINISH", "lob.quit()")), table.unpack(words))
    check.contains(result.err, cause)
    equal(result.out .. result.status, "2", cause)
  end
end)

local function slack(scene, events, ...)
  local input = process.write(process.folder() .. "/in.txt", "lob-input 2\nlength 130\n" .. events)
  return process.scene(scene, "--input", input, "--slack", ...)
end

test("--slack gives the closed form over a gap", function()
  for _, height in ipairs { 1.7, 2, 3.3 } do
    local result = slack(gap.text, "45 key space down\n50 key space up\n125 key x down", "landed", "--set",
      "height=" .. height)
    equal(result.out .. result.status, ("45 key space: %d to %d\n0"):format(gap.slack(height)))
  end
  equal(slack(gap.text, "length 99\n45 key space down", "landed").out,
    ("45 key space: %d to %d\n"):format(gap.slack(2)), "a recording that ends just after the mark")
  local missed = slack(gap.text, "30 key space down", "landed")
  equal(missed.out .. missed.status, "3")
  check.contains(missed.err, "does not reach")
end)

test("a release moves with its press, and a press stays between its neighbours", function()
  local scene = [[
function lob.update()
  if lob.pad.released("a") and lob.tick() >= 50 and lob.tick() <= 60 then lob.mark("in time") end
end]]
  equal(slack(scene, "10 pad a down\n12 pad a up\n35 pad a down\n55 pad a up\n", "in time").out,
    "10 pad a: 1 to 32\n35 pad a: 30 to 40\n")
  equal(slack(scene, "1 key x down\n35 pad a down\n55 pad a up\n", "in time", "--rate", 10).out:match("[^\n]*"),
    "1 key x: 1 to 51, at least")
end)
