-- Making, editing, loading and saving meshes.
local measure, report = require "measure", require "report"
local in_turn = measure.in_turn
local program, scene, ms, against = report.program, report.scene, report.ms, report.against
local verdict = report.verdict

local modelling, row = report.table("Work, one thread", "Against", "lob", "Target", "Ten times the input (16×)")

local function modelled(work) return scene("modelling.lua", "--ticks 1 --timeout 600 --set work=" .. work) end

-- `peer` has a name, a command, and the most that lob's time may be as a multiple of its time.
local function modelling_row(work, words, peer)
  row(work, function()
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
modelling_row("map", "`mesh:map` of a wave on 200 × 200 cells",
  { name = "Its callbacks alone,", command = modelled "map_callbacks"(), most = 1.3 })
modelling_row("outline", "Extruding a jagged outline of 10,000 points")
modelling_row("slice", "A section of 50,000 faces")
modelling_row("smooth", "Smoothing 25,000 faces")

local function mesh_file_row(figure, words, least)
  row("mesh_files " .. figure, function()
    local ours, theirs = program "mesh_files lob", program "mesh_files peer"
    local tenth, one, peer = in_turn(3, ours(0.1), ours(), theirs())
    local growth = one[figure] / tenth[figure]
    return words, "Assimp " .. ms(peer[figure]), against(peer[figure], one[figure]),
      verdict(least .. "×", peer[figure] >= least * one[figure]), verdict(("%.1f×"):format(growth), growth <= 16)
  end)
end

mesh_file_row("load", "Loading an OBJ of 1,000,000 triangles, in processor time", 3)
mesh_file_row("save", "Saving it", 10)

return modelling
