-- Tuning by the picture: fans, dragging an arc, slack, and params of every kind.
local check, gap, process, window = require "check", require "gap_scene", require "process", require "window"
local test, equal = check.test, check.equal

-- At 40 pixels a metre.
local function pixel(x, y) return math.floor(320 + 40 * (x - 2) + 0.5), math.floor(240 - 40 * (y - 2) + 0.5) end

local function open_before_jump()
  local files = { ["scene.lua"] = gap.text:gsub("lob.mark", "print('landed') %0"),
    ["in.txt"] = "lob-input 2\n42 key space down\n50 key space up" }
  local lob = window.open(files, "--size", "640x480", "--input", "in.txt")
  lob:prints("landed")
  lob:go_to(30)
  return lob
end

-- Whether the arc of a press at that tick, for that height, is drawn where it is half way down.
local function shows_arc(lob, press, height)
  local picture, at = lob:picture(), (press - 1) / 10 - 5 + 4.5 * math.sqrt(0.4 * height)
  local x, y = pixel(at, gap.height_at(at, press, height))
  local brightest = math.max(picture.color(x, y), picture.color(x - 1, y), picture.color(x, y - 1))
  return brightest ~= picture.color(5, 200) and brightest
end

test("pointing at a slider fans out its futures, and leaving it takes them away", function()
  local lob <close> = open_before_jump()
  equal(shows_arc(lob, 42, 4), false)
  lob:xdotool(("mousemove %d %d"):format(window.along(window.first_slider, 0.1)))
  lob:wait("the fan", function() return shows_arc(lob, 42, 4) and shows_arc(lob, 42, 2.85) end)
  lob:xdotool("mousemove 100 100")
  lob:wait("its end", function() return not shows_arc(lob, 42, 4) end)
  lob:close()
end)

test("dragging the arc moves the slider until it passes through the pointer", function()
  local lob <close> = open_before_jump()
  local x, y = pixel(1, gap.height_at(1, 42, 2))
  lob:drag(1, x, y, pixel(2, 3))
  lob:says("set height: ")
  lob:key("ctrl+s")
  local time = (2 + 5 - 4.1) / 6
  check.near(tonumber(lob:says("wrote height = (.-)\n")), ((3 + 10 * time ^ 2) / time) ^ 2 / 40, 1 / 40,
    "within a pixel")
  lob:close()
end)

test("a selected press shows its slack, with arcs that are green where they land", function()
  local lob <close> = open_before_jump()
  -- The lane's ticks lie from x = 96 to 620, over six seconds.
  lob:click(96 + 524 * 46 // 360, 401)
  local first, last = gap.slack(2)
  lob:says(("42 key space: %d to %d; %d ticks of slack to reach landed\n"):format(first, last, last - first + 1))
  local function is_green(press)
    local color = lob:wait("an arc", function() return shows_arc(lob, press, 2) end)
    return color >> 8 & 0xff > color >> 16
  end
  equal(is_green(last), true)
  equal(is_green(first - 3), false)
  lob:close()
end)

local KINDS = [[
local speed = lob.param("speed", 1, 0, 10)
local mode = lob.param("mode", "walk", { "walk", "fly" })
local tint = lob.param("tint", lob.color("red"))
local x = 0
lob.camera:set { position = vec3(0, 0, 10), target = vec3(), ortho = 12 }
function lob.update()
  local goal = lob.param("goal", vec3(-1, 1, 2))
  x = x + speed + goal.x
  print(lob.tick(), x, speed, mode, tint, goal)
end
]]

test("each kind of param has its control, is recorded with its tick, and is written by Ctrl+S", function()
  local lob <close> = window.open(KINDS, "--size", "640x480", "--record", "run.txt")
  lob:prints("\n10\t")
  lob:await_frame()
  lob:drag(1, 280, 200, 200, 300)
  lob:prints("vec3%(%-3, %-1.5, 2%)")
  lob:click(616, 45)
  lob:type("fast")
  lob:says("speed: wanted a number, got 'fast'")
  lob:type("12.125")
  lob:prints("12.125")
  lob:click(580, 102)
  lob:prints("fly")
  lob:click(608, 129)
  lob:shows(0xffffff)
  lob:drag(1, 540, 180, 400, 0)
  lob:prints("#ffffff")
  local last = lob:pause()
  lob:close()
  local again = lob:shell(process.command("scene.lua", "--headless", "--input", "run.txt"))
  equal(again, lob:log("out"), "the recording of " .. last .. " ticks")

  local tuned <close> = window.open(KINDS, "--set", "goal=-3,1,2.5", "--set", "mode=fly", "--set", "tint=white")
  tuned:prints("\n2\t")
  tuned:key("ctrl+s")
  tuned:says("wrote goal = ")
  equal(tuned:read("scene.lua"),
    (KINDS:gsub('"walk",', '"fly",', 1):gsub("red", "#ffffff"):gsub("%-1, 1, 2", "-3, 1, 2.5")))
  tuned:close()
end)
