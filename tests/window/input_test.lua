local check = require "check"
local process = require "process"
local window = require "window"

local test = check.test

-- Prints each press that it sees.
local LISTENER = [[
lob.camera.orbit = false
lob.param("p", 1, 0, 2)
function lob.update()
  for _, name in ipairs { "a", "p", "z", "f2", "escape" } do
    if lob.key.pressed(name) then print("pressed " .. name) end
    if lob.key.released(name) then print("released " .. name) end
  end
  if lob.mouse.pressed("left") then print("clicked", lob.mouse.position():unpack()) end
  if lob.mouse.wheel() ~= 0 then print("wheel", lob.mouse.wheel()) end
end
]]

test("taps reach the scene; shortcuts, panel clicks and Alt+drag do not; losing focus releases", function()
  local lob <close> = window.open(LISTENER, "--size", "640x480", "--rate", "20")
  lob:key("a")
  lob:prints("released a")
  lob:await_frame()
  lob:xdotool("mousemove 540 61 click 1 click 4 mousemove 100 100 keydown alt click 1 keyup alt")
  lob:key("ctrl+p ctrl+p F2 F2 F1 Escape")
  lob:xdotool("mousemove 10 40 click 1")
  lob:prints("clicked")
  lob:xdotool("click 5")
  lob:prints("wheel")
  lob:xdotool("keydown z")
  lob:prints("pressed z")
  lob:xdotool("windowfocus " .. lob:xdotool("search --maxdepth 0 --name ''"):match("%d+"))
  lob:prints("released z")
  lob:xdotool("keyup z")
  lob:close()
  check.equal(lob:log("out"), "pressed a\nreleased a\nclicked\t10.0\t40.0\nwheel\t-1.0\npressed z\nreleased z\n")
end)

test("if the scene reads Ctrl, it gets Ctrl+P, and the shortcut needs Shift", function()
  local text = "function lob.update() print(lob.key.down('ctrl'), lob.key.down('p')) end"
  local lob <close> = window.open(text, "--size", "320x240")
  lob:prints("false\tfalse")
  lob:xdotool("keydown ctrl keydown p")
  lob:prints("true\ttrue")
  lob:xdotool("keyup p keyup ctrl key ctrl+shift+p")
  lob:await_title("scene.lua (paused)")
  lob:close()
end)

test("a game pad can be plugged in and pulled out while the scene runs", function()
  local lob <close> = window.open({
    ["scene.lua"] = "function lob.update() print(lob.pad.axis('lefty') == 1, lob.pad.down('a')) end",
    environment = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$LOB_BUILD/tests/window/pad.so",
  }, "--size", "320x240")
  lob:prints("false\tfalse")
  lob:shell("touch plug push")
  lob:prints("true\ttrue")
  lob:shell("touch unplug")
  lob:prints("false\tfalse")
  lob:close()
end)

local VIEWER = [[
lob.camera:set { position = vec3(0, 0, 10), target = vec3(0, 0, 0) }
function lob.update()
  local eye, pixel = lob.camera:view():inverse() * vec3(0, 0, 0), lob.camera:project(vec3(0, 0, 0))
  print(("%s %.3f %.3f %.3f at %.0f %.0f in %.0f %.0f")
    :format(%q, eye.x, eye.y + 1e-9, eye.z, pixel.x, pixel.y, lob.size():unpack()))
end
function lob.draw() lob.gfx.disc(vec3(0, 0, 0), 0.5, 0xff0000) end
]]

local function viewer(word) return (VIEWER:gsub("%%q", ("%q"):format(word))) end

local function shows_disc_at(lob, x, y)
  lob:shows(0xff0000, function(box)
    return math.abs((box.left + box.right + 1) / 2 - x) <= 1 and math.abs((box.top + box.bottom + 1) / 2 - y) <= 1
  end)
end

test("dragging orbits, dollies and pans, across a reload and while paused; resizing follows", function()
  local lob <close> = window.open(viewer("old"), "--size", "400x300")
  shows_disc_at(lob, 200, 150)
  lob:drag(1, 100, 100, 200, 100) -- 0.006 radians a unit
  lob:prints(("old %%-%.3f 0.000 %.3f at 200 150"):format(10 * math.sin(0.6), 10 * math.cos(0.6)))
  lob:save(viewer("new"))
  lob:xdotool("click 4")
  local distance = 10 * math.exp(-0.12)
  lob:prints(("new %%-%.3f 0.000 %.3f at 200 150"):format(distance * math.sin(0.6), distance * math.cos(0.6)))
  lob:drag(3, 200, 150, 260, 120)
  lob:prints("at 260 120")

  lob:key("ctrl+p")
  lob:drag(3, 260, 120, 100, 80)
  shows_disc_at(lob, 100, 80)
  lob:key("ctrl+0 ctrl+p")
  lob:xdotool("windowsize ID 700 500")
  lob:prints("at 350 250 in 700 500")
  shows_disc_at(lob, 350, 250)
  lob:xdotool("windowsize ID 3 2")
  lob:prints("in 3 2")
  lob:close()
end)

test("the scene gives the title and size, and --scale the pixels", function()
  local lob <close> = window.open([[
    lob.config { title = "Größe", size = vec2(300, 200) }
    function lob.update() print(lob.mouse.position():unpack()) end
    function lob.draw() lob.screen.rect(vec2(10.5, 20), vec2(30, 40), { fill = 0x00ff00, width = 0 }) end
  ]], "--scale", "2")
  lob:await_title("Größe")
  local box = lob:shows(0x00ff00)
  check.equal(table.concat({ lob:picture().width, box.left, box.top, box.right, box.bottom }, " "), "600 21 40 80 119")
  lob:xdotool("mousemove 101 60")
  lob:prints("50.5\t30.0")
  lob:close()
end)

local PLAYED = [[
local x = 0
function lob.update()
  x = x * 0.9 + lob.key.axis("left", "right") + (lob.key.pressed("space") and math.random() or 0)
  local _, direction = lob.camera:ray(lob.mouse.position())
  print(lob.tick(), ("%a %a %a"):format(x, direction.x, lob.mouse.wheel()), lob.mouse.down("left"), lob.size())
end
]]

for name, finish in pairs {
  ["closing"] = function(lob) lob:close() end,
  ["Ctrl+C"] = function(lob) lob:shell("kill -INT " .. lob.pid) lob:ends() end,
} do
  test("a played run ended by " .. name .. " is recorded, and repeats headless", function()
    local lob <close> = window.open(PLAYED, "--size", "320x240", "--record", "run.txt")
    lob:xdotool("keydown Right key space mousemove 40 50 mousedown 1 mousemove 90 70 click 4")
    lob:prints("true")
    lob:xdotool("mouseup 1 keyup Right windowsize ID 400 300")
    lob:prints("400")
    finish(lob)
    local played = lob:log("out"):match("^(.*\n)")
    check.contains(lob:read("run.txt"), "key space down")
    local again = lob:shell(process.command("scene.lua", "--headless", "--input", "run.txt"))
    -- Ctrl+C may fall within a tick that has printed already.
    check.equal(played:sub(1, #again), again)
    assert(select(2, played:sub(#again + 1):gsub("\n", "")) <= 1)
  end)
end

test("a recording that spans a kept save says that it may differ", function()
  local lob <close> = window.open(PLAYED, "--size", "320x240", "--record", "run.txt")
  lob:prints("\n2\t")
  lob:save((PLAYED:gsub("0%.9", "0.5")))
  lob:says("kept state")
  lob:close()
  local tick = lob:says("run.txt may differ from the run that it records: a save kept state at tick (%d+)")
  check.contains(lob:read("run.txt"), "\n" .. tick .. " save ")
  check.contains(lob:shell(process.command("scene.lua", "--headless", "--input", "run.txt") .. " 2>&1"), "may differ")
end)
