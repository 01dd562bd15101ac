-- Queries of a world that changes, and refusals.
local measure, report = require "measure", require "report"

local queries, row = report.table("Workload", "Against", "lob", "Target")


return queries
