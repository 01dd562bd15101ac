-- What the tables are made from: commands to measure, rows, and the words for their cells.
local report = {}

-- A command of a C benchmark, as a function of its size factor and threads.
function report.program(name)
  return function(size, threads) return ("build/release/tests/bench/%s %g %d"):format(name, size or 1, threads or 1) end
end

report.LOB, report.FIRST_RELEASE = "build/release/engine/lob", "build/0.1.0/build/engine/lob"

-- The same for a scene in this folder. `lob` is the program that runs it.
function report.scene(file, options, lob)
  return function(size, threads)
    return ("%s tests/bench/%s --headless %s --threads %d%s")
      :format(lob or report.LOB, file, options, threads or 1, size and size ~= 1 and " --set size=" .. size or "")
  end
end

-- To three figures, or a whole number.
function report.number(value) return (value >= 99.5 and "%.0f" or "%.3g"):format(value) end

function report.ms(value) return report.number(value) .. " ms" end

function report.against(peer, time) return ("%s, %.1f×"):format(report.ms(time), peer / time) end

function report.verdict(target, is_met) return target .. (is_met and ": met" or ": **missed**") end

-- The cells of lob on one and two threads, and of the ratios that they should reach.
function report.race(peer, one, two, least_one, least_two)
  return report.against(peer, one), report.against(peer, two),
    report.verdict(least_one .. "×", peer / one >= least_one) .. "; " ..
    report.verdict(least_two .. "×", peer / two >= least_two)
end

-- The cells of a time as a multiple of another, and of the most that it should be. `unit` formats the time.
function report.within(other, time, most, unit)
  return ("%s, %.2f times as long"):format((unit or report.ms)(time), time / other),
    report.verdict("at most " .. most, time <= most * other)
end

-- A table with these headings, and a function that adds a row to it: a name, and a function that gives its cells.
function report.table(...)
  local rows = {}
  return { headings = { ... }, rows = rows }, function(name, cells) rows[#rows + 1] = { name = name, cells = cells } end
end

return report
