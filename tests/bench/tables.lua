-- Prints the tables of docs/performance.md. A word picks the tables or rows whose name holds it.
local measure = require "measure"
local in_turn, known = measure.in_turn, measure.known

local function program(name)
  return function(size, threads) return ("build/release/tests/bench/%s %g %d"):format(name, size or 1, threads or 1) end
end

local function scene(file, options)
  return function(size, threads)
    return ("build/release/engine/lob tests/bench/%s --headless %s --threads %d%s")
      :format(file, options, threads or 1, size and size ~= 1 and " --set size=" .. size or "")
  end
end

local function lines(workload) return program("lines " .. workload) end

local particles, pit, boxes = program "particles lob", program "pit", lines "boxes"
local vectors, frame = scene("vectors.lua", "--ticks 1"), scene("frame.lua", "--stats --seconds 10")
local VECTORS_PEER = "lua5.4 tests/bench/peers/vectors_peer.lua"

-- To three figures, or a whole number.
local function number(value)
  return (value >= 99.5 and "%.0f" or "%.3g"):format(value)
end

local function ms(value) return number(value) .. " ms" end

local function against(peer, time) return ("%s, %.1f×"):format(ms(time), peer / time) end

local function verdict(target, is_met) return target .. (is_met and ": met" or ": **missed**") end

-- The cells of lob on one and two threads, and of the ratios that they should reach.
local function race(peer, one, two, least_one, least_two)
  return against(peer, one), against(peer, two),
    verdict(least_one .. "×", peer / one >= least_one) .. "; " .. verdict(least_two .. "×", peer / two >= least_two)
end

local targets = { name = "targets", "Workload", "Peer", "lob, one thread", "lob, two threads", "Target" }
local bodies = { name = "bodies", "Scene", "Engine", "One thread", "Two threads", "At the end", "Target" }
local levels = { name = "levels", "Workload, one thread", "Against", "lob", "Target" }
local others = { name = "others", "Measure", "Result" }
local sizes = { name = "sizes", "Workload, one thread", "A tenth", "Full size", "Ten times" }
local workbench = { name = "workbench", "Scene and length of run", "Tick", "Seek (50 ms)", "Kept save (50 ms)",
  "Slider and 3 s of future (16.7 ms)", "Snapshots (10%, 512 MB)" }

local questions = { name = "questions", "Question", "Run", "Time", "Its bare ticks", "Longest slice", "Target" }

local modelling = { name = "modelling", "Work, one thread", "Against", "lob", "Target", "Ten times the input (16×)" }

local function row(owner, name, cells)
  owner.rows = owner.rows or {}
  table.insert(owner.rows, { name = name, cells = cells })
end

row(targets, "particles", function()
  local peer, bare, one, two = in_turn(3, "luajit tests/bench/peers/particles_peer.lua", program "particles bare"(),
    particles(1, 1), particles(1, 2))
  assert(one.hash == two.hash, "the particles differ with the number of threads")
  return "1,000,000 bouncing particles, a step", ("LuaJIT %s (a bare C loop %s)"):format(ms(peer.step), ms(bare.step)),
    race(peer.step, one.step, two.step, 1.5, 2)
end)

row(targets, "boxes", function()
  local peer, one, two = in_turn(5, lines "boxes-peer"(), boxes(1, 1), boxes(1, 2))
  return "10,000 wire boxes, a picture", "SDL2_gfx " .. ms(peer.picture),
    race(peer.picture, one.picture, two.picture, 10, 20)
end)

local PIT_PEER = "build/release/tests/bench/pit_peer"

row(targets, "pit", function()
  local peer = known(PIT_PEER) -- one run of it takes as long as all of lob's
  local one, two = in_turn(3, pit(1, 1), pit(1, 2))
  assert(one.hash == two.hash, "the pit differs with the number of threads")
  return "10,000 spheres in a pit, a step", "Bullet " .. ms(peer.step), race(peer.step, one.step, two.step, 5, 10)
end)

row(targets, "pit", function()
  local function ending(run)
    return ("%d escaped; overlap %.1f%% at worst, %.1f%% on average")
      :format(run.escaped, run.worst_overlap, run.mean_overlap)
  end
  local one = known(pit())
  return "The pit at its end", ending(known(PIT_PEER)), ending(one), "the same",
    verdict("none, under 5% of the radius", one.escaped == 0 and one.worst_overlap < 5)
end)

row(targets, "vectors", function()
  local peer, one = in_turn(5, VECTORS_PEER, vectors())
  return "Script arithmetic on 2,000 pairs of vectors, a step", "Lua tables " .. ms(peer.step),
    against(peer.step, one.step), "", verdict("2.5×", peer.step / one.step >= 2.5)
end)

local function frame_row(words, options)
  row(targets, "frame", function()
    local peer = known("xvfb-run -a -s '-screen 0 1280x720x24' love tests/bench/peers/love_boxes 100000")
    local one, two = in_turn(1, frame(1, 1) .. options, frame(1, 2) .. options)
    local function cell(run) return against(peer.frame, run.frame) .. "; 99th percentile " .. ms(run.frame_99) end
    return words, ("LÖVE on %s, %s"):format(peer.driver, ms(peer.frame)), cell(one), cell(two),
      verdict("33.3 ms at the 99th percentile", two.frame_99 <= 1000 / 30)
  end)
end

frame_row("100,000 boxes, a whole frame; each burst is a Lua loop of `add`", "")
frame_row("The same; each burst is one `emit`", " --set emit=true")

local has_jolt = os.execute("test -x build/release/tests/bench/bodies_jolt")

-- `ending` describes a run's last state. The two targets, if any, are ratios to Jolt on one thread.
local function bodies_rows(name, words, ending, least_one, least_two)
  local lob, jolt = program("bodies " .. name), program("bodies_jolt " .. name)
  local function quality(run)
    return ("%d lost; mean speed %s m/s; %s"):format(run.lost, number(run.speed), ending(run))
  end
  local runs
  local function raced()
    runs = runs or has_jolt and { in_turn(3, lob(1, 1), lob(1, 2), jolt(1, 1), jolt(1, 2)) }
      or { in_turn(3, lob(1, 1), lob(1, 2)) }
    return table.unpack(runs)
  end

  row(bodies, name, function()
    local run = known(program("bodies_bullet " .. name)())
    return words, "Bullet", ms(run.step), "", quality(run), ""
  end)
  if has_jolt then
    row(bodies, name, function()
      local _, _, one, two = raced()
      return words, "Jolt", ms(one.step), ms(two.step), quality(one), ""
    end)
  end
  row(bodies, name, function()
    local one, two, peer = raced()
    assert(one.hash == two.hash, "the bodies differ with the number of threads")
    if not peer then return words, "lob", ms(one.step), ms(two.step), quality(one), "" end
    local verdicts = least_one and select(3, race(peer.step, one.step, two.step, least_one, least_two)) or ""
    return words, "lob", against(peer.step, one.step), against(peer.step, two.step), quality(one), verdicts
  end)
end

local function mm(metres) return number(metres * 1000) .. " mm" end

bodies_rows("heap", "A heap of 4,000 boxes", function(run) return "mean height " .. mm(run.height) end, 2, 3.5)
bodies_rows("pyramid", "A pyramid of 1,275 cubes", function(run) return "the top moved " .. mm(run.top_shift) end)
bodies_rows("joints", "2,500 spheres on 4,950 sockets", function(run)
  return ("gaps %s at worst, %s on average"):format(mm(run.worst_gap), mm(run.mean_gap))
end)

local function characters_row(mode, words)
  row(levels, "characters", function()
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

row(levels, "bullets", function()
  local free, arena = in_turn(5, program "bullets free"(), program "bullets arena"())
  local ratio = arena.step / free.step
  return "50,000 bullets among tiles and a player, a step", "In free flight, " .. ms(free.step),
    ("%s, %.1f times as long, with %s hits"):format(ms(arena.step), ratio, number(arena.hits)),
    verdict("at most 4 times", ratio <= 4)
end)

local function tiles_row(figure, words)
  row(levels, "tiles", function()
    local small, large = in_turn(5, program "tiles"(40), program "tiles"(1000))
    return words, ("40 × 40, %s µs"):format(number(small[figure])), number(large[figure]) .. " µs",
      verdict("the same, within a fifth", large[figure] <= 1.2 * small[figure])
  end)
end

tiles_row("tick", "A character and 20 bodies on a 1,000 × 1,000 map, a step")
tiles_row("edited_tick", "The same, with a cell changed before each")
tiles_row("put", "Changing a cell of that map")

row(others, "vectors", function()
  return "Reading `v.x`", ("%s ns; a table's field %s ns"):format(number(known(vectors()).read),
    number(known(VECTORS_PEER).read))
end)

row(others, "meshes", function()
  local meshes = scene("meshes.lua", "--stats --ticks 90")
  local one, two = in_turn(1, meshes(1, 1), meshes(1, 2))
  return "10,000 `gfx.mesh` calls from Lua",
    ("tick %s; picture %s, or %s on two threads"):format(ms(one.tick), ms(one.picture), ms(two.picture))
end)

local function modelled(work) return scene("modelling.lua", "--ticks 1 --timeout 600 --set work=" .. work) end

-- `peer` has a name, a command, and the most that lob's time may be as a multiple of its time.
local function modelling_row(work, words, peer)
  row(modelling, work, function()
    local one, ten, other = in_turn(3, modelled(work)(), modelled(work)(10), peer and peer.command)
    local growth = verdict(("%.1f×"):format(ten.time / one.time), ten.time <= 16 * one.time)
    if not peer then return words, "", ms(one.time), "", growth end
    local ratio = one.time / other.time
    return words, peer.name .. " " .. ms(other.time), ("%s, %.2f times as long"):format(ms(one.time), ratio),
      verdict("at most " .. peer.most, ratio <= peer.most), growth
  end)
end

modelling_row("boolean", "Union, difference and intersection of two spheres of 20,000 triangles",
  { name = "Manifold", command = "tests/bench/peers/booleans", most = 2 })
modelling_row("hull_in_cube", "The hull of 100,000 points in a cube",
  { name = "Qhull", command = "tests/bench/peers/hull", most = 1 })
modelling_row("hull_on_sphere", "The same on a sphere",
  { name = "Qhull", command = "tests/bench/peers/hull s", most = 1 })
modelling_row("isosurface", "A gyroid in 1,000,000 cells",
  { name = "Its callbacks alone,", command = modelled "callbacks"(), most = 1.3 })
modelling_row("outline", "Extruding a jagged outline of 10,000 points")
modelling_row("slice", "A section of 50,000 faces")
modelling_row("smooth", "Smoothing 25,000 faces")

local function mesh_file_row(figure, words, least)
  row(modelling, "mesh_files " .. figure, function()
    local ours, theirs = program "mesh_files lob", program "mesh_files peer"
    local tenth, one, peer = in_turn(3, ours(0.1), ours(), theirs())
    local growth = one[figure] / tenth[figure]
    return words, "Assimp " .. ms(peer[figure]), against(peer[figure], one[figure]),
      verdict(least .. "×", peer[figure] >= least * one[figure]), verdict(("%.1f×"):format(growth), growth <= 16)
  end)
end

mesh_file_row("load", "Loading an OBJ of 1,000,000 triangles, in processor time", 3)
mesh_file_row("save", "Saving it", 10)

local function picture_row(workload, words, peer)
  row(others, workload, function()
    local one, two = in_turn(1, lines(workload)(1, 1), lines(workload)(1, 2))
    return words, ("%s, or %s on two threads"):format(ms(one.picture), ms(two.picture)) ..
      (peer and "; SDL2_gfx " .. ms(known(lines(peer)()).picture) or "")
  end)
end

picture_row("long", "2,000 long lines", "long-peer")
picture_row("hidden", "10,000 boxes as meshes, hidden edges removed")
picture_row("boxes-4k", "10,000 wire boxes at 3840 × 2160")
picture_row("dots", "1,000,000 dots")

row(others, "rays", function()
  local run = known(scene("rays.lua", "--ticks 1")())
  return "A ray from Lua against 1,000,000 triangles",
    ("%s µs; their tree takes %s"):format(number(run.ray), ms(run.tree))
end)

row(others, "start", function()
  local run = in_turn(3, "xvfb-run -a -s '-screen 0 1920x1200x24' tests/bench/window.sh")
  return "The default scene in a window, under Xvfb", ("first frame after %s; %.0f%% of one core; %s MB")
    :format(ms(run.first_frame), run.busy, number(run.window_kilobytes / 1024))
end)

row(others, "particles", function()
  local growth = known(particles(10)).megabytes - known(particles()).megabytes
  return "Memory of a particle (at most 64 bytes)", ("%.0f bytes"):format(growth * 2 ^ 20 / 9e6)
end)

for _, workload in ipairs {
  { "particles", "Particles", particles, "step" }, { "boxes", "Wire boxes", boxes, "picture" },
  { "pit", "Pit", pit, "step" }, { "vectors", "Script vectors", vectors, "step" },
  { "frame", "Whole frame", frame, "frame" },
} do
  local name, words, command, figure = table.unpack(workload)
  local function cell(size)
    local run = known(command(size))
    return ("%s, %s MB"):format(ms(run[figure]), number(run.megabytes))
  end
  row(sizes, name, function() return words, cell(0.1), cell(1), cell(10) end)
end

local function workbench_row(name, minutes)
  row(workbench, name, function()
    local run = known(("build/release/tests/bench/workbench scripts/%s.lua %d"):format(name, minutes))
    local function times(figure)
      return run[figure] and ("%s / %s"):format(number(run[figure]), ms(run["slowest_" .. figure])) or ""
    end
    return ("`%s`, %d min"):format(name, minutes), ms(run.tick), times "seek",
      times "save" .. (run.kept == 1 and "" or " (not kept)"), times "slider",
      ("%.1f%%, %.0f MB"):format(run.snapshot_share, run.snapshot_megabytes)
  end)
end

for name in io.popen("ls scripts"):read("a"):gmatch("([%w_]+)%.lua") do
  workbench_row(name, name == "million" and 1 or 10)
end
workbench_row("platformer", 60)

local function question_row(name, title, input)
  row(questions, name .. " " .. input, function()
    local run = known("build/release/tests/bench/questions " .. input)
    local ratio = run["ratio_" .. name]
    return title, input, ("%s, %.2f×"):format(ms(run[name]), ratio), ms(run["bare_" .. name]),
      ms(run["slice_" .. name]), verdict("1.5×", ratio <= 1.5)
  end)
end

for _, input in ipairs { "played", "idle" } do
  question_row("past", "The whole past of a pinned variable", input)
  question_row("fan", "A fan of 15 futures", input)
end
question_row("drag", "One step of a drag", "played")

local function print_cells(cells)
  print("| " .. table.concat(cells, " | ") .. " |")
  io.flush()
end

local word, printed, failed = arg[1] or "", false, false
for _, each in ipairs { targets, bodies, levels, modelling, others, sizes, workbench, questions } do
  local has_heading = false
  for _, entry in ipairs(each.rows) do
    if each.name:find(word, 1, true) or entry.name:find(word, 1, true) then
      if not has_heading then
        print()
        print_cells(each)
        print(("|---"):rep(#each) .. "|")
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
