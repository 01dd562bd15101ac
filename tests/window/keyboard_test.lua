-- Keys under other layouts. They are pressed by X11's keycode, which stands for a place on the keyboard.
local check, process, window = require "check", require "process", require "window"

-- By what a US keyboard has there.
local PLACES = { ["0"] = 19, q = 24, r = 27, p = 33, a = 38, ["`"] = 49, x = 53 }

local SCENE = [[
lob.camera:set { position = vec3(0, 0, 10), target = vec3(0, 0, 0) }
function lob.update()
  print(lob.camera:project(vec3(1, 0, 0)).x)
  for _, name in ipairs { "a", "q", "menu", "application", "nonusbackslash" } do
    if lob.key.pressed(name) then print("pressed " .. name) end
  end
end
]]

local function open(layout, text, ...)
  assert(process.shell("setxkbmap -variant '' -layout " .. process.quote(layout)).status == 0)
  return window.open(text, "--size", "320x240", ...)
end

local function ctrl(lob, place) lob:key("ctrl+" .. PLACES[place]) end

-- The places of each layout's P, 0 and Q. `idle` is a place that is no shortcut there.
for _, case in ipairs {
  { "ru", p = "p", zero = "0", q = "q" },
  { "gr", p = "p", zero = "0", q = "q" }, -- it has a semicolon in the place of Q
  { "il", p = "p", zero = "0", q = "q" },
  { "ru,us", p = "p", zero = "0", q = "q" },
  { "fr", p = "p", zero = "0", q = "a", idle = "q" },
  { "us(dvorak)", p = "r", zero = "0", q = "x", idle = "q" }, -- and this an apostrophe
  { "hu", p = "p", zero = "`", q = "q" },
} do
  check.test("Ctrl+0, Ctrl+P and Ctrl+Q work on the layout " .. case[1], function()
    local lob <close> = open(case[1], SCENE)
    local at_rest = lob:prints("([%d.]+)\n")
    if case.idle then ctrl(lob, case.idle) end
    lob:drag(1, 100, 60, 200, 60)
    lob:wait("the orbit", function() return lob:prints_next("([%d.]+)\n") ~= at_rest end)
    ctrl(lob, case.zero)
    lob:wait("the first view", function() return lob:prints_next("([%d.]+)\n") == at_rest end)
    ctrl(lob, case.p)
    lob:await_title("scene.lua (paused)")
    ctrl(lob, case.q)
    check.equal(lob:ends(), 0)
  end)
end

for layout, letter in pairs { ru = "ф", fr = "q", gr = "α" } do
  check.test("a field takes the letters of the layout " .. layout, function()
    local lob <close> = open(layout, "lob.param('n', 1)", "--size", "640x480")
    lob:await_frame()
    lob:click(616, 45)
    lob:await_field()
    lob:key(PLACES.a .. " Return")
    lob:says("wanted a number, got '" .. letter .. "'")
    lob:close()
  end)
end

window.test_with_loop("Ctrl+Q closes the window on a stuck script, on a Russian layout", function()
  local lob <close> = open("ru", "function lob.update() print('stuck') while true do end end", "--timeout", "0")
  lob:prints("stuck")
  ctrl(lob, "q")
  check.equal(lob:ends(), 0)
end)

check.test("a scene sees keys by their place, under names that also play headless", function()
  local lob <close> = open("fr", SCENE, "--record", "run.txt")
  local PRESSED = "pressed q\npressed menu\npressed application\npressed nonusbackslash\n"
  lob:key(PLACES.q .. " 135 94") -- the context menu key, and the key beside left Shift
  lob:prints("pressed nonusbackslash")
  lob:close()
  check.equal(lob:log("out"):gsub("[%d.]+\n", ""), PRESSED)
  check.contains(lob:read("run.txt"), " key menu down\n")
  local again = lob:shell(process.command("scene.lua", "--headless", "--input", "run.txt"))
  check.equal(again:gsub("[%d.]+\n", ""), PRESSED)
end)
