-- Seeks, saves and slider moves in each example.
local measure, report = require "measure", require "report"
local known = measure.known
local number, ms = report.number, report.ms

local workbench, row = report.table("Scene and length of run", "Tick", "Seek (50 ms)", "Kept save (50 ms)",
  "Slider and 3 s of future (16.7 ms)", "Snapshots (10%, 512 MB)")

local function workbench_row(name, minutes)
  row(name, function()
    local run = known(("build/release/tests/bench/workbench scripts/%s.lua %d"):format(name, minutes))
    local function times(figure)
      return run[figure] and ("%s / %s"):format(number(run[figure]), ms(run["slowest_" .. figure])) or ""
    end
    return ("`%s`, %d min"):format(name, minutes), ms(run.tick), times "seek",
      times "save" .. (run.kept == 1 and "" or " (not kept)"), times "slider",
      ("%.1f%%, %.0f MB"):format(run.snapshot_share, run.snapshot_megabytes)
  end)
end

for name in io.popen("ls scripts"):read("a"):gmatch("([%w_]+)%.lua") do
  workbench_row(name, name == "million" and 1 or 10)
end
workbench_row("platformer", 60)

return workbench
