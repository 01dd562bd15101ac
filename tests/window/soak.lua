-- A real window through many saves (good, broken and half-written), mixed with rewinds, slider drags and resizes. It
-- must never close, and its memory and file descriptors must stay flat. Also times how long a save takes to show.
-- Linux only, and too long for CI. From the project's root, after `./dev build`:
--   LOB_BUILD=$PWD/build/release xvfb-run -a -s "-screen 0 1920x1200x24 -noreset" lua5.4 tests/window/soak.lua 1000
package.path = "tests/lua/?.lua;tests/cli/?.lua;tests/window/?.lua;" .. package.path
local process = require "process"
local window = require "window"

process.program = assert(os.getenv("LOB_BUILD"), "set LOB_BUILD") .. "/engine/lob"
local saves = assert(math.tointeger(tonumber(arg[1] or "")), "usage: soak.lua SAVES")
local ROUNDS, ALLOWED_GROWTH = 10, 1.1
math.randomseed(1)

local SCENE = [[
local bounce = lob.param("bounce", 0.8, 0, 1)
local box, ground, boxes = lob.mesh.box { size = 0.2 }, %d, {}
for i = 1, 50 do boxes[i] = { position = vec3(i / 10, %d, 0), speed = 0 } end
function lob.update(dt)
  for _, b in ipairs(boxes) do
    b.speed = b.position.y < 0 and math.abs(b.speed) * bounce or b.speed - 10 * dt
    b.position = b.position + vec3(0, b.speed * dt, 0)
  end
  lob.trace("first", boxes[1].position)
  lob.plot("speed", boxes[1].speed)
  %s
end
function lob.draw()
  lob.gfx.background(ground)
  for _, b in ipairs(boxes) do lob.gfx.mesh(box, b.position) end
end
]]

local lob <close> = window.open(SCENE:format(0, 1, ""), "--size", "640x480", "--timeout", "0.2")
local count, height = 0, 1

-- Every text differs from the one before.
local function next_text(fault)
  count = count + 1
  return SCENE:format(count, height, fault or "")
end

local function good_save()
  if math.random(4) == 1 then height = math.random(3) end
  lob:save(next_text())
  lob:says("reloaded scene.lua")
end

local function bad_save(fault)
  lob:save(next_text(fault))
  lob:says("scene.lua:")
end

local saving = {
  good_save, good_save, good_save,
  function() bad_save("local = 1") end,
  function() bad_save(math.random(10) == 1 and "while true do end" or "error('in a tick')") end,
  function()
    local text = next_text()
    lob:write("scene.lua", text:sub(1, math.random(#text - 10)))
    os.execute("sleep 0.0" .. math.random(0, 3))
    lob:write("scene.lua", text)
    lob:shows(count)
  end,
}

local function drag_along(control)
  local x, y = window.along(control, math.random())
  lob:drag(1, x, y, window.along(control, math.random()))
end

local meddling = {
  function() drag_along(window.timeline) end,
  function() drag_along(window.first_slider) end,
  function() lob:key("ctrl+p") end,
  function() lob:key("ctrl+Left ctrl+Right space") end,
  function()
    lob:xdotool(("windowsize ID %d %d"):format(math.random(100, 1000), math.random(100, 800)))
    lob:picture()
    lob:xdotool("windowsize ID 640 480")
  end,
}

-- The history of a run grows with its length, within its own budget, so this measures after a restart.
local function measure()
  good_save()
  lob:key("ctrl+r")
  lob:says("restarted")
  local megabytes = process.read(("/proc/%s/status"):format(lob.pid)):match("VmRSS:%s*(%d+)") / 1024
  -- The least of several looks, since one may fall while a watched file is being read.
  local descriptors = math.huge
  for _ = 1, 3 do
    descriptors = math.min(descriptors, tonumber(lob:shell(("ls /proc/%s/fd | wc -l"):format(lob.pid))))
  end
  print(("%5d saves: %.1f MB, %d descriptors"):format(count, megabytes, descriptors))
  return { megabytes = megabytes, descriptors = descriptors }
end

local measures = {}
for round = 1, ROUNDS do
  while count < saves * round / ROUNDS - 1 do
    saving[math.random(#saving)]()
    meddling[math.random(#meddling)]()
  end
  measures[round] = measure()
end

-- From just before the rename until the new colour is on the screen.
local delays = {}
for i = 1, 21 do
  lob:write(".new", next_text())
  delays[i] = tonumber(lob:desktop("time .new scene.lua"))
  lob:shows(count)
end
table.sort(delays)
print(("a save shows in %.0f ms (median), %.0f ms at worst"):format(delays[11], delays[21]))

lob:close()
local settled, last = measures[ROUNDS // 2], measures[ROUNDS]
assert(last.descriptors == measures[1].descriptors, "file descriptors grew")
assert(last.megabytes <= settled.megabytes * ALLOWED_GROWTH, "memory grew")
print("ok - the window stayed open, and flat")
