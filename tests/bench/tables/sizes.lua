-- Time and memory at a tenth of the size, and at ten times.
local measure, report = require "measure", require "report"
local known = measure.known
local program, scene, number, ms = report.program, report.scene, report.number, report.ms

local sizes, row = report.table("Workload, one thread", "A tenth", "Full size", "Ten times")

for _, workload in ipairs {
  { "particles", "Particles", program "particles plain", "step" },
  { "boxes", "Wire boxes", program "lines boxes", "picture" },
  { "pit", "Pit", program "pit", "step" },
  { "vectors", "Script vectors", scene("vectors.lua", "--ticks 1"), "step" },
  { "frame", "Whole frame", scene("frame.lua", "--stats --seconds 10"), "frame" },
} do
  local name, words, command, figure = table.unpack(workload)
  local function cell(size)
    local run = known(command(size))
    return ("%s, %s MB"):format(ms(run[figure]), number(run.megabytes))
  end
  row(name, function() return words, cell(0.1), cell(1), cell(10) end)
end

return sizes
