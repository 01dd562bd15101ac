local check = require "check"
local process = require "process"
local window = require "window"

local test = check.test
local TRACE, GHOST, WELL = 0x5fd4d0, 0x8590a8, 0x12151c

-- Space jumps at a gap 4 m wide, at 4 m/s. Under gravity 20 the range is 4 * sqrt(0.4 * height), so it needs 2.5 m.
local JUMP = "\xEF\xBB\xBF" .. ([[
local param = lob.param -- param("height", 2)
local height = param(
  "height", --[=[ metres ]=] 2.0, 0, 4)
lob.camera:set { position = vec3(4, 2, 10), target = vec3(4, 2, 0), ortho = 12 }
local position, launch, flight = vec3(0, 0, 0), nil, 0
function lob.update(dt)
  if lob.key.pressed("space") then
    launch = math.sqrt(2 * 20 * height)
    print("jumped at " .. lob.tick())
  end
  if launch then
    flight = math.min(flight + dt, launch / 10)
    position = vec3(4 * flight, launch * flight - 10 * flight * flight, 0)
    if flight == launch / 10 then
      print(position.x > 4 and "cleared" or "missed")
      launch = nil
    end
  end
  lob.trace("player", position)
end
]]):gsub("\n", "\r\n")

-- The ring that marks an apex, at 40 pixels a metre. Its rim is about 3 pixels from its centre.
local function shows_apex(lob, height, color)
  local x, y = math.floor(160 + 80 * math.sqrt(0.4 * height)), math.floor(320 - 40 * height)
  lob:wait("an apex at " .. height, function()
    local picture, rim = lob:picture(), 0
    for i = 0, 48 do rim = rim + (picture.color(x - 3 + i % 7, y - 3 + i // 7) == color and 1 or 0) end
    return rim >= 8 and picture.color(x, y) == WELL
  end)
end

test("miss a jump, go back, tune it against its ghost, write it into the source and play on", function()
  local lob <close> = window.open(JUMP, "--size", "640x480")
  lob:wait("a run-up", function() return lob:shown_row() > 15 end)
  lob:key("space")
  local jumped = tonumber(lob:prints("jumped at (%d+)"))
  lob:prints("missed")
  lob:seek(jumped - 10, lob:pause())
  shows_apex(lob, 2, TRACE)

  local x, y = window.along(window.first_slider, 0.5)
  lob:xdotool(("mousemove %d %d mousedown 1 mousemove %d %d"):format(x, y, window.along(window.first_slider, 0.625)))
  shows_apex(lob, 2.5, TRACE)
  lob:xdotool(("mousemove %d %d"):format(window.along(window.first_slider, 0.8)))
  shows_apex(lob, 3.2, TRACE)
  shows_apex(lob, 2, GHOST)
  lob:xdotool("mouseup 1")
  lob:says("set height: ")

  lob:key("ctrl+s")
  lob:says("wrote height = 3.2\n")
  check.equal(lob:read("scene.lua"), (JUMP:gsub(" 2%.0,", " 3.2,")))
  lob:says("reloaded scene.lua")
  lob:key("ctrl+p")
  lob:prints("cleared")
  lob:close()
end)

-- Waits until the platformer's hero has been at a height that satisfies `condition`. Returns its greatest height.
local function await_height(lob, what, condition)
  return lob:wait(what, function()
    local top, found = -math.huge, false
    for _, row in ipairs(lob:rows()) do top, found = math.max(top, row[4]), found or condition(row[4]) end
    return found and top
  end)
end

test("the same loop in the platformer, whose ledge is too high until the jump is raised", function()
  local text = process.read("scripts/platformer.lua")
  local lob <close> = window.open(text, "--size", "640x480")
  lob:await_frame()
  -- The run-up goes tick by tick, so the jump starts at the same place however slow the machine is.
  local start = lob:pause()
  lob:xdotool("keydown d")
  lob:key(("ctrl+Right "):rep(22))
  lob:wait("the run-up", function() return lob:shown_row() == start + 22 end)
  lob:xdotool("keydown space key ctrl+p")
  -- The hero's centre starts at 1.5, and the highest tick may miss the apex by g dt^2 / 8.
  lob:wait("the fall", function() return #lob:rows() > start + 120 end)
  check.near(await_height(lob, "the jump", function(y) return y > 4 end), 1.5 + 2.7, 0.003)
  local last = lob:pause()
  lob:xdotool("keyup space keyup d")

  lob:seek(start + 15, last)
  local low = lob:shows(TRACE, function(box) return box.bottom > box.top + 30 end)
  local x, y = window.along(window.first_slider, (2.7 - 0.5) / 4.5)
  lob:drag(1, x, y, window.along(window.first_slider, (3.7 - 0.5) / 4.5))
  lob:says("set jump height: kept state")
  lob:shows(TRACE, function(box) return box.top < low.top - 10 end)
  lob:shows(GHOST)

  lob:key("ctrl+s")
  lob:says("wrote jump height = 3.7\n")
  local tuned, edits = text:gsub('"jump height", 2%.7,', '"jump height", 3.7,')
  check.equal(edits, 1)
  check.equal(lob:read("scene.lua"), tuned)
  lob:says("reloaded scene.lua: kept state")
  lob:key("ctrl+p")
  local top = await_height(lob, "the ledge", function(height) return math.abs(height - (1.5 + 3)) < 1e-6 end)
  check.near(top, 1.5 + 3.7, 0.003)
  lob:close()
end)

test("Ctrl+S keeps links and permissions, names what is no literal, and spares a newer save", function()
  local module = "return lob.param('a', -1, -2, 2)\n"
  local text = "local a = require 'link'\nlocal b = lob.param('b', 1 / 2)\nlocal on = lob.param('on', false)\n"
  local lob <close> = window.open({ ["scene.lua"] = text, ["link.lua"] = module },
    "--size", "640x480", "--set", "a=0.25", "--set", "b=3")
  lob:shell("cp link.lua real.lua; chmod 640 real.lua; ln -sf real.lua link.lua")
  lob:shows(0xe3e8f2)
  lob:xdotool("mousemove 610 117 click 1")
  lob:says("set on")

  lob:save(text .. "half written")
  lob:key("ctrl+s")
  lob:says("scene.lua has newer changes")
  check.equal(lob:read("scene.lua"), text .. "half written")
  check.equal(lob:read("real.lua"), module)

  lob:save(text .. "function lob.update() print('running') end")
  lob:prints("running")
  lob:key("ctrl+s")
  lob:says("could not write b = 3: its default is not a literal")
  check.equal(lob:read("real.lua"), "return lob.param('a', 0.25, -2, 2)\n")
  check.contains(lob:read("scene.lua"), (text:gsub("false", "true")))
  check.equal(lob:shell("stat -c %a real.lua; readlink link.lua; ls -A | wc -l"), "640\nreal.lua\n3\n")
  lob:close()
end)

local COUNTER = [[
local presses = 0
function lob.update()
  if lob.key.pressed("a") then presses = presses + 1 end
  lob.plot("presses", presses)
  print(lob.tick(), presses)
end
]]

test("steps, replay and restart; the logged future outlives shortcuts and orbiting, but not a press", function()
  local lob <close> = window.open(COUNTER, "--size", "640x480")
  lob:prints("\n30\t0")
  lob:key("a")
  lob:prints("\t1\n")
  local last = lob:pause()
  lob:key("ctrl+Right ctrl+Right ctrl+Left ctrl+Left ctrl+Right")
  lob:wait("one tick on", function() return lob:shown_row() == last + 1 end)
  last = last + 2
  lob:key("ctrl+Return")
  lob:says(("replayed %d ticks"):format(last - 1))

  lob:key("ctrl+Down ctrl+Down ctrl+Down ctrl+Down ctrl+Down")
  lob:seek(0, last)
  lob:key("ctrl+p")
  lob:drag(1, 100, 100, 150, 120)
  lob:key("shift alt ctrl+Up ctrl+Up ctrl+Up")
  lob:wait("a few ticks", function() return lob:shown_row() >= 2 end)
  lob:wait("the logged press", function()
    local x, y = window.along(window.timeline, 1)
    lob:drag(1, x, y, x, y)
    return select(3, lob:shown_row()) == 1
  end)

  lob:key("ctrl+Down ctrl+Down ctrl+Down")
  lob:seek(0, last)
  lob:key("ctrl+p z")
  assert(tonumber(lob:prints_next("(%d+)\t0\n")) < 30, "a tick that is played anew prints")
  lob:key("ctrl+r")
  lob:says("restarted")
  lob:prints("%f[%d]1\t0")
  lob:close()
end)

test("Esc stops a long replay at the tick reached", function()
  local text = "function lob.update() lob.plot('t', lob.tick()) print(lob.tick()) %s end"
  local lob <close> = window.open(text:format(""), "--size", "320x240", "--rate", "5000", "--reload", "replay")
  lob:prints("\n1000\n")
  local last = lob:pause()
  lob:save(text:format("for _ = 1, 3e6 do end"))
  lob:shows(0xf4bf6e)
  lob:key("Escape")
  local reached = tonumber(lob:says("replayed (%d+) ticks of " .. last))
  assert(reached < last)
  check.equal(lob:shown_row(), reached)
  lob:close()
end)

test("pictures take new names, and a GIF leaves the scene where it was", function()
  local lob <close> = window.open({ ["scene.lua"] = COUNTER, ["scene-001.png"] = "mine" }, "--size", "160x120",
    "--plotter", "A5")
  lob:prints("\n10\t")
  lob:key("ctrl+p F12")
  lob:says("saved scene%-002.png")
  local tick = lob:shown_row()
  lob:key("ctrl+g")
  lob:says("saved scene%-001.gif")
  check.equal(lob:shown_row(), tick)
  check.equal(lob:title(), "scene.lua (paused) - lob")
  check.equal(lob:read("scene-001.png"), "mine")
  check.equal((">I4"):unpack(lob:read("scene-002.png"), 17), 160)
  check.equal(lob:read("scene-001.gif"):sub(1, 10), "GIF89a" .. ("<I2I2"):pack(160, 120))
  check.contains(lob:read("scene-002.svg"), 'width="210mm" height="148mm"')
  lob:close()
end)

test("Ctrl+K saves a recording that ends at the shown tick", function()
  local lob <close> = window.open({ ["scene.lua"] = COUNTER }, "--size", "160x120")
  lob:prints("\n10\t")
  lob:key("a")
  lob:prints("\t1\n.*\t1\n")
  local tick = lob:pause() - 1
  lob:key("ctrl+Left ctrl+k")
  lob:says("saved scene%-001.txt")
  local played = process.lob(lob.folder .. "/scene.lua", "--headless", "--input", lob.folder .. "/scene-001.txt")
  check.equal(played.out:match("[^\n]*\n$"), tick .. "\t1\n")
  lob:close()
end)
