-- The stored format `lob-input 1`. Every text here must go on opening in every later release.
local check, process = require "check", require "process"

local SCENE = [[
function lob.update()
  local key, mouse, pad = lob.key, lob.mouse, lob.pad
  local function say(happened, ...) if happened then print(lob.tick(), ...) end end
  say(key.pressed("space"), "jump")
  say(key.released("space"), "land")
  say(key.pressed("shift"), "shift")
  say(mouse.pressed("left"), "click", mouse.position(), mouse.delta())
  say(mouse.wheel() ~= 0, "wheel", mouse.wheel())
  say(pad.pressed("a"), "pad", pad.axis("leftx"), pad.axis("lefty"))
  say(lob.tick() == 9, lob.size(), lob.camera:project(vec3(0, 1, 0)).x < lob.size().x / 2)
end]]

local CLEAN = [[
lob-input 1
2 key space down
3 key space up
3 key right shift down
4 mouse 100 100
5 mouse 400 300.5
5 button left down
6 wheel -2
7 axis leftx -1
7 axis lefty 0.1
7 pad a down
8 size 640 480
8 orbit 0 0 0 1 0 0
]]

local PRINTED = table.concat({ "2\tjump", "3\tland", "3\tshift", "5\tclick\tvec2(400, 300.5)\tvec2(300, 200.5)",
  "6\twheel\t-2.0", "7\tpad\t-1.0\t0.0", "9\tvec2(640, 480)\ttrue", "" }, "\n")

local function play(text, ...)
  return process.scene(SCENE, "--ticks", 9, "--input", process.write(process.folder() .. "/in.txt", text), ...)
end

-- The events of the run as it is recorded again, under the first line that they were played with.
local function recorded(text)
  local again = process.read(play(text, "--record", "again.txt").folder .. "/again.txt")
  return (again:gsub("^lob%-input 2\nrate 60\nseed 1\nsize 1280 720\nlength 9\n", "lob-input 1\n"))
end

check.test("every kind of event reaches the scene at its tick", function()
  check.equal(play(CLEAN).out, PRINTED)
end)

check.test("a file as people save it plays as the clean one", function()
  for _, text in ipairs{
    "\xef\xbb\xbf" .. CLEAN, (CLEAN:gsub("\n", "\r\n")), (CLEAN:gsub("\n", "\r")), (CLEAN:gsub(" ", " \t ")),
    CLEAN:upper(),
    "\n" .. CLEAN:gsub("\n", " \n\n# a note\n"), CLEAN:sub(1, -2),
    CLEAN:gsub("2 key space down\n", "") .. "2 key space down\n",
    (CLEAN:gsub("\n", " # a note of rather more than eight words, größe\n")), (CLEAN:gsub(" ", "\u{a0}")),
  } do
    check.equal(play(text).out, PRINTED, text)
  end
end)

check.test("what is recorded is what was played", function()
  check.equal(recorded(CLEAN), CLEAN)
end)

check.test("a # in a key's name starts no comment", function()
  local events = "lob-input 1\n1 key # down\n2 key keypad # down\n"
  check.equal(recorded((events:gsub("down", "down # note"))), events)
end)

check.test("a key has one name in a recording, whichever system's name was played", function()
  local played, wanted = "lob-input 1\n", "lob-input 1\n"
  for tick, names in ipairs{
    { "application", "menu" }, { "left option", "left alt" }, { "right command", "right gui" },
    { "left windows", "left gui" }, { "NonUSBackslash", "nonusbackslash" }, { "International 3", "international 3" },
    { "Clear / Again", "clear / again" }, { "Keypad = (AS400)", "keypad = (as400)" },
  } do
    played = ("%s%d key %s down\n"):format(played, tick, names[1])
    wanted = ("%s%d key %s down\n"):format(wanted, tick, names[2])
  end
  check.equal(recorded(played), wanted)
end)

check.test("a bad line is named with its number", function()
  for line, cause in pairs{
    ["x key a down"] = "a tick's number", ["-1 key a down"] = "a tick's number",
    ["1 kye a down"] = "did you mean 'key'",
    ["1 key spcae down"] = "did you mean 'space'", ["1 key a dwon"] = "'down' or 'up'",
    ["1 mouse 1"] = "30 mouse 400 300",
    ["1 mouse nan 1"] = "a number", ["1 mouse 1,5 2"] = "a number", ["1 size 0 0"] = "a number", ["1"] = "an event",
    ["1 key a b c d e f g h down"] = "a line like", ["1 key a down now"] = "'down' or 'up', got 'now'",
  } do
    local result = play("lob-input 1\r\n\r\n" .. line)
    check.equal(result.status, 1)
    check.contains(result.err, "in.txt:3: ")
    check.contains(result.err, cause)
  end
  check.contains(play("1 key a down").err, "in.txt:1: an input file starts with the line 'lob-input 1'")
  check.contains(play("").err, "in.txt:1: an input file starts")
  check.contains(play("lob-input 3").err, "reads versions 1 and 2")
  check.contains(play("\xff\xfel\0o\0").err, "UTF-16")
end)
