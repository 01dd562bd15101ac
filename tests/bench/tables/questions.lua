-- Questions about a long run.
local measure, report = require "measure", require "report"
local known = measure.known
local ms, verdict = report.ms, report.verdict

local questions, row = report.table("Question", "Run", "Time", "Its bare ticks", "Longest slice", "Target")

local function question_row(name, title, input)
  row(name .. " " .. input, function()
    local run = known("build/release/tests/bench/questions " .. input)
    local ratio = run["ratio_" .. name]
    return title, input, ("%s, %.2f×"):format(ms(run[name]), ratio), ms(run["bare_" .. name]),
      ms(run["slice_" .. name]), verdict("1.5×", ratio <= 1.5)
  end)
end

for _, input in ipairs { "played", "idle" } do
  question_row("past", "The whole past of a pinned variable", input)
  question_row("fan", "A fan of 15 futures", input)
end
question_row("drag", "One step of a drag", "played")

return questions
