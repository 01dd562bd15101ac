-- A window's load, and heavy saves and seeks.
local measure, report = require "measure", require "report"

local window, row = report.table("Workload", "Against", "lob", "Target")


return window
