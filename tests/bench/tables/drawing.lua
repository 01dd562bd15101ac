-- From drawing calls to pixels.
local measure, report = require "measure", require "report"

local drawing, row = report.table("Workload", "Against", "lob", "Target")


return drawing
