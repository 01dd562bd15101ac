-- What Lua pays for lob's values.
local measure, report = require "measure", require "report"

local script, row = report.table("Workload", "Against", "lob", "Target")


return script
