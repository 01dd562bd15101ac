-- A window's load, and heavy saves and seeks.
local measure, report = require "measure", require "report"
local known, in_turn = measure.known, measure.in_turn
local number, ms, within = report.number, report.ms, report.within

local window, row = report.table("Workload", "Against", "lob", "Target")

local REFRESH = 1000 / 60

local function percent(value) return number(value) .. "%" end
local function megabytes(value) return number(value) .. " MB" end

local function at_most_half(old, new, unit)
  return ("%s, %.2f times as much"):format(unit(new), new / old), report.verdict("at most 0.5", new <= old / 2)
end

local function default_scene(lob)
  return known("xvfb-run -a -s '-screen 0 1920x1200x24 -noreset' tests/bench/window.sh " .. lob)
end

row("start", function()
  local function start(run) return ("%s, %s"):format(ms(run.first_frame), megabytes(run.window_kilobytes / 1024)) end
  return "The default scene in a window, under Xvfb: its first frame, and its memory",
    "0.1.0: " .. start(default_scene(report.FIRST_RELEASE)), start(default_scene(report.LOB)), ""
end)

row("playing", function()
  local old, new = default_scene(report.FIRST_RELEASE).playing, default_scene(report.LOB).playing
  return "Its share of one core while it plays", "0.1.0: " .. percent(old), at_most_half(old, new, percent)
end)

row("paused", function()
  local old, new = default_scene(report.FIRST_RELEASE).paused, default_scene(report.LOB).paused
  return "The same, paused and untouched", "0.1.0: " .. percent(old), percent(new), report.verdict("under 1%", new < 1)
end)

local SAVES = "/tests/bench/workbench tests/bench/entities.lua 0.005"
local OLD_SAVES, NEW_SAVES = "build/0.1.0/build" .. SAVES, "build/release" .. SAVES

row("save", function()
  local old, new = in_turn(1, OLD_SAVES, NEW_SAVES)
  assert(old.kept == 1 and new.kept == 1, "a save was not kept")
  return "A kept save of a scene with 20,000 tables", "0.1.0: " .. ms(old.save), within(old.save, new.save, 0.2)
end)

row("save memory", function()
  local old, new = known(OLD_SAVES).megabytes, known(NEW_SAVES).megabytes
  return "The peak of memory over 11 such saves", "0.1.0: " .. megabytes(old), at_most_half(old, new, megabytes)
end)

for _, drag in ipairs { { "cloth", 60 }, { "fountain", 40 }, { "million", 20 } } do
  local name, seconds = table.unpack(drag)
  row("drag " .. name, function()
    local run = known(("build/release/tests/bench/timeline scripts/%s.lua --seconds %d"):format(name, seconds))
    return ("A frame while dragging the timeline of `%s`, %d s long: median / longest"):format(name, seconds),
      "a frame of play: " .. ms(run.played_frame), ("%s / %s"):format(number(run.frame), ms(run.longest_frame)),
      report.verdict("at most one refresh longer", run.longest_frame <= run.played_frame + REFRESH)
  end)
end

return window
