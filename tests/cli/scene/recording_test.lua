-- The stored format `lob-input 2`, and `--check`. Every text here must go on opening in every later release.
local check, gap, process = require "check", require "gap_scene", require "process"
local test, equal = check.test, check.equal

local SCENE = [[
local speed, x = lob.param("run speed", 1, 0, 9), 0
function lob.update(dt)
  x = x + speed
  if lob.key.pressed("space") then lob.mark("went #" .. lob.param("mode", "a b", { "a b", "ö \"c\"" })) end
  if lob.tick() == 10 then print(x, dt, lob.size(), math.random(1000000), lob.param("tint", lob.color("red"))) end
  if lob.tick() > 10 then print("too long") end
end]]

local CLEAN = [[
lob-input 2
rate 20
seed -7
size 320 200
length 10
0 param "run speed" 2 default 1
0 param mode "ö \"c\"" default "a b"
0 param tint "#0000ff" default "#ff0000"
3 key space down
3 mark "went #ö \"c\""
4 param "run speed" 5 default 1
]]

local function play(text, scene, ...)
  return process.scene(scene or SCENE, "--input", process.write(process.folder() .. "/in.txt", text), ...)
end

local function printed(x, dt, size, seed, tint)
  local random = process.scene("print(math.random(1000000))", "--seed", seed).out:match("%d+")
  return table.concat({ x, dt, size, random, tint }, "\t") .. "\n"
end
local PRINTED = printed(4 * 2.0 + 6 * 5, 0.05, "vec2(320, 200)", -7, "#0000ff")

test("a recording needs no other option, and is recorded again as it was", function()
  local result = play(CLEAN, SCENE, "--record", "again.txt")
  equal(result.out .. result.err, PRINTED)
  equal(process.read(result.folder .. "/again.txt"), CLEAN)
end)

test("a file as people save or type it plays as the clean one", function()
  for _, text in ipairs {
    "\xef\xbb\xbf" .. CLEAN, (CLEAN:gsub("\n", "\r\n")), (CLEAN:gsub("\n", "\r")),
    (CLEAN:gsub("\n", " \t# a note\n\n")),
    (CLEAN:gsub("param", "PARAM"):gsub("rate", "Rate"):gsub("default", "Default")),
    (CLEAN:gsub('"run speed"', "run  speed")),
    (CLEAN:gsub(" default [^\n]*", "")), CLEAN:gsub("rate 20\n", ""):gsub("0 param .run[^\n]*\n", "")
      .. '0 param "run speed" 2.0 default 1.0\nrate\u{a0}20',
  } do
    equal(play(text).out, PRINTED, text)
  end
end)

test("options win, and so does a default edited since", function()
  equal(play(CLEAN, SCENE, "--rate", 10, "--seed", 1, "--size", "8x8", "--set", "run speed=3", "--set",
    "tint=white").out,
    printed(30.0, 0.1, "vec2(8, 8)", 1, "#ffffff"))
  equal(play(CLEAN, SCENE, "--ticks", 11).out, PRINTED .. "too long\n")
  local edited = SCENE:gsub('speed", 1,', 'speed", 4,'):gsub("red", "lime")
  equal(play(CLEAN, edited).out, printed(40.0, 0.05, "vec2(320, 200)", -7, "#00ff00"))
  local gone = play(CLEAN, "")
  equal(gone.status, 0)
  check.contains(gone.err, "the recording sets 'tint', which is not one of the scene's params")
  local bad = play(CLEAN:gsub(" 2 default 1", " fast"), SCENE)
  equal(bad.status, 1)
  check.contains(bad.err, "the recording's run speed: wanted a number")
end)

test("questions see a recording's changes of params", function()
  equal(play(CLEAN, SCENE, "--why", "speed").out, PRINTED .. "tick 4, a slider or a save: 2 -> 5\n")
  equal(play(CLEAN, SCENE, "--why", "x").out, PRINTED .. "tick 10, scene.lua:3: 33 -> 38\n")
  equal(play(CLEAN, SCENE .. " local more = lob.param('more', 0, 0, 9)", "--solve", "more", "--goal",
    "x + more = 41").out, "more=3\n")
  equal(play(CLEAN, SCENE, "--solve", "run speed", "--goal", "x = 70").out, "run speed=7\n")
end)

test("a recording repeats the tick that failed or exited, with its marks", function()
  for ending, status in pairs { ["error('boom')"] = 1, ["os.exit(7)"] = 7 } do
    local scene = "function lob.update() if lob.key.down('x') then lob.mark('won') " .. ending .. " end end"
    local folder = play("lob-input 1\n10 key x down", scene, "--record", "again.txt").folder
    local recorded = process.read(folder .. "/again.txt")
    check.contains(recorded, "length 10\n10 key x down\n10 mark won\n")
    equal(play(recorded, scene).status, status)
    if status == 7 then
      equal(play(recorded, scene, "--slack", "won", "--ticks", 20).out, "10 key x: 1 to 20, at least\n")
    end
  end
end)

test("a bad line is named with its number", function()
  for line, cause in pairs {
    ["rate 0"] = "'rate 60'", ["seed x"] = "'seed 1'", ["size 5"] = "'size 1280 720'", ["length -1"] = "'length 300'",
    ["lenght 5"] = "rate, seed, size or length", ["1 mark"] = "'30 mark landed'", ['1 mark "a'] = "closing quote",
    ["1 param tint #ff0000"] = '"#ff8000"', ["1 mrak a"] = "did you mean 'mark'",
  } do
    local result = play("lob-input 2\n" .. line)
    equal(result.status, 1, line)
    check.contains(result.err, "in.txt:2: ")
    check.contains(result.err, cause)
  end
  check.contains(play("lob-input 1\n1 mark a").err, "'mark' needs the first line 'lob-input 2'")
end)

-- Recordings of presses at these ticks. At height 2 the first misses; see gap_scene.lua.
local function record_jumps()
  local folder = process.folder()
  process.write(folder .. "/gap.lua", gap.text .. "print('aloud')")
  assert(process.shell("mkdir " .. folder .. "/runs").status == 0)
  process.write(folder .. "/runs/notes.md", "# not a recording")
  for _, press in ipairs { 35, 41, 47 } do
    local input = process.write(folder .. "/in.txt", ("lob-input 1\n%d key space down"):format(press))
    process.lob(folder .. "/gap.lua", "--headless", "--input", input, "--record",
      ("%s/runs/%d.txt"):format(folder, press))
  end
  return function(...) return process.shell(("cd %s && %s"):format(folder, process.command("gap.lua", ...))) end, folder
end

test("--check reports the marks that a change has lost or gained", function()
  local lob = record_jumps()
  local result = lob("--check", "runs")
  equal(result.out .. result.err .. result.status,
    "runs/35.txt: ok\nruns/41.txt: ok\nruns/47.txt: ok\n3 recordings: 0 differ, 0 failed\n0")
  assert(gap.slack(1.7) > 41 and gap.slack(1.7) <= 47 and gap.slack(3) <= 35)
  result = lob("--check", "runs/41.txt", "--check", "runs/47.txt", "--set", "height=1.7")
  equal(result.out .. result.status,
    'runs/41.txt: "landed" is no longer reached; it was at tick 94\nruns/47.txt: ok\n'
    .. '2 recordings: 1 differ, 0 failed\n3')
  result = lob("--check", "runs/35.txt", "--set", "height=3")
  equal(result.out .. result.status, 'runs/35.txt: "landed" is now reached, at tick 100\n3')
end)

test("--check goes on past a failure, and says what it cannot compare", function()
  local lob, folder = record_jumps()
  process.write(folder .. "/runs/36.txt", "lob-input 2\nnonsense")
  local result = lob("--check", "runs/", "--check", "in.txt", "--check", "missing.txt", "--threads", 3)
  equal(result.status, 1)
  check.contains(result.err, "runs/36.txt:2: ")
  check.contains(result.out, "runs/36.txt: failed\nruns/41.txt: ok\n")
  check.contains(result.out, "in.txt: it plays, but lob-input 1 holds no marks to compare\nmissing.txt: failed\n")
  check.contains(lob("--check", process.folder()).err, "no recordings")
  equal(lob("--check", "runs", "--out", "a.csv").status, 2)
end)
