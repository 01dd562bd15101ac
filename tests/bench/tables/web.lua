-- A page in Chromium, against the window on one thread.
local measure, report = require "measure", require "report"

local web, row = report.table("Measure", "Window", "Page", "Target")

local function page(example, seconds) return ("node tests/bench/page.mjs %s %d"):format(example, seconds) end

local function megabytes(amount, most)
  return ("%s MB"):format(report.number(amount)), report.verdict(("under %d MB"):format(most), amount < most)
end

row("web size", function()
  return "The default scene's page", "", megabytes(measure.known(page("parabola_box", 30)).page_megabytes, 3)
end)

row("web memory", function()
  local figures = measure.known(page("parabola_box", 30))
  return "Its WebAssembly memory after 30 s, used or not", "", megabytes(figures.wasm_megabytes, 150)
end)

row("web memory of the tab", function()
  return "All the private memory of its tab", "", megabytes(measure.known(page("parabola_box", 30)).tab_megabytes, 150)
end)

for example in ("parabola_box ball_pit cloth fountain solids third_person waves"):gmatch("%S+") do
  row("web frame of " .. example, function()
    local window = ("xvfb-run -a -s '-screen 0 1920x1200x24' %s %s --size 1280x720 --threads 1 --stats --seconds 5")
    local native, web_page = measure.in_turn(3, window:format(report.LOB, example), page(example, 5))
    return ("A frame of `%s`"):format(example), report.ms(native.frame), report.within(native.frame, web_page.frame, 2)
  end)
end

return web
