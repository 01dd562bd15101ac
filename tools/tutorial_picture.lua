-- Follows step 4 of the tutorial in a real window, and saves a screenshot as the file given. tools/pictures runs this.
local pages, window = require "pages", require "window"

local texts, input = {}, nil
for _, block in ipairs(pages.all()["docs/tutorial.md"].blocks) do
  if block.language == "lua" then texts[1] = block.text end
  if block.language == "diff" then texts[#texts + 1] = pages.patched(texts[#texts], block) end
  if block.word == "run.txt" then input = block.text end
end

local files = { scene = "jump.lua", ["jump.lua"] = texts[#texts - 1], ["run.txt"] = input }
local lob <close> = window.open(files, "--size", "960x540", "--input", "run.txt")
lob:wait("the fall", function() return lob:shown_row() > 110 end)
lob:key("ctrl+p")
lob:key(("ctrl+Left "):rep(math.tointeger(lob:shown_row()) - 40))
lob:save(texts[#texts], "jump.lua")
lob:says("reloaded jump.lua")
lob:shell(("sleep 0.5; import -window %s %s"):format(lob.id, arg[1]))
lob:close()
