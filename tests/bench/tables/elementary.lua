-- lob's elementary functions against the C library's.
local measure, report = require "measure", require "report"

local elementary, row = report.table("Function", "glibc", "lob", "Target")

local function ns(time) return report.number(time) .. " ns" end

local NAMES = [[sin cos sincos_sum tan asin acos atan atan2 exp exp2 expm1 sinh cosh tanh log log2 log10 log1p pow cbrt
  hypot]]

for name in NAMES:gmatch("%S+") do
  row(name, function()
    local times = measure.known(report.program("elementary")())
    local theirs = times["libm_" .. name]
    return name == "sincos_sum" and "`sin` and `cos` together" or "`" .. name .. "`", ns(theirs),
      report.within(theirs, times[name], 1.5, ns)
  end)
end

return elementary
