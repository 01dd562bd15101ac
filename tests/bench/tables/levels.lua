-- Characters, bullets and tile maps.
local measure, report = require "measure", require "report"
local in_turn = measure.in_turn
local program, number, ms, against = report.program, report.number, report.ms, report.against
local verdict = report.verdict

local levels, row = report.table("Workload, one thread", "Against", "lob", "Target")

local has_jolt = os.execute("test -x build/release/tests/bench/bodies_jolt")

local function characters_row(mode, words)
  row("characters", function()
    local lob, jolt = program("characters " .. mode)(), program("characters_jolt " .. mode)()
    local function cell(time, run)
      assert(run.lost == 0, "a character left the level")
      return ("%s; each walked %s m, %.0f%% of the time on the ground"):format(time, number(run.walked), run.grounded)
    end
    if not has_jolt then
      local one = in_turn(3, lob)
      return words, "", cell(ms(one.step), one), ""
    end
    local peer, one = in_turn(3, jolt, lob)
    assert(math.abs(one.walked / peer.walked - 1) < 0.1, "the engines' characters did not walk equally far")
    return words, cell("Jolt " .. ms(peer.step), peer), cell(against(peer.step, one.step), one),
      verdict("1×", one.step <= peer.step)
  end)
end

characters_row("apart", "500 characters on a mesh level, a step")
characters_row("meeting", "The same, meeting each other")

row("bullets", function()
  local free, arena = in_turn(5, program "bullets free"(), program "bullets arena"())
  local ratio = arena.step / free.step
  return "50,000 bullets among tiles and a player, a step", "In free flight, " .. ms(free.step),
    ("%s, %.1f times as long, with %s hits"):format(ms(arena.step), ratio, number(arena.hits)),
    verdict("at most 4 times", ratio <= 4)
end)

local function tiles_row(figure, words)
  row("tiles", function()
    local small, large = in_turn(5, program "tiles"(40), program "tiles"(1000))
    return words, ("40 × 40, %s µs"):format(number(small[figure])), number(large[figure]) .. " µs",
      verdict("the same, within a fifth", large[figure] <= 1.2 * small[figure])
  end)
end

tiles_row("tick", "A character and 20 bodies on a 1,000 × 1,000 map, a step")
tiles_row("edited_tick", "The same, with a cell changed before each")
tiles_row("put", "Changing a cell of that map")

return levels
