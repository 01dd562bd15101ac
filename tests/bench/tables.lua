-- Prints the tables of docs/performance.md. A word picks the tables or rows whose name holds it.
local TABLES = { "particles", "drawing", "script", "queries", "pit", "bodies", "levels", "modelling", "sizes", "window",
  "workbench", "questions", "elementary", "web" }

local function print_cells(cells)
  print("| " .. table.concat(cells, " | ") .. " |")
  io.flush()
end

local word, printed, failed = arg[1] or "", false, false
for _, name in ipairs(TABLES) do
  local each, has_heading = require("tables." .. name), false
  for _, entry in ipairs(each.rows) do
    if name:find(word, 1, true) or entry.name:find(word, 1, true) then
      if not has_heading then
        print()
        print_cells(each.headings)
        print(("|---"):rep(#each.headings) .. "|")
      end
      has_heading, printed = true, true
      local ok, problem = pcall(function() print_cells { entry.cells() } end)
      if not ok then io.stderr:write(entry.name, ": ", problem, "\n") end
      failed = failed or not ok
    end
  end
end
if not printed then io.stderr:write(("No table or row is named like '%s'\n"):format(word)) end
os.exit(printed and not failed)
