-- Mesh files that pass through Assimp's tool and gltfpack.
local check, process = require "check", require "process"

local folder = process.folder()

local function run(command)
  local result = process.shell(("cd %s && %s"):format(process.quote(folder), command))
  check.equal(result.status, 0, command .. "\n" .. result.out .. result.err)
end

local function run_scene(text)
  process.write(folder .. "/scene.lua", text)
  local result = process.lob(folder .. "/scene.lua", "--headless", "--ticks", 0)
  check.equal(result.err, "")
  return result.out
end

local function check_measures(names, area, volume, tolerance)
  local out, count = run_scene(([[for name in (%q):gmatch "%%S+" do
    local mesh = lob.mesh.load(name)
    print(name, mesh:area(), mesh:volume())
  end]]):format(table.concat(names, " "))), 0
  for name, got_area, got_volume in out:gmatch "(%S+)\t(%S+)\t(%S+)" do
    check.near(tonumber(got_area) / area, 1, tolerance, name)
    check.near(tonumber(got_volume) / volume, 1, tolerance, name)
    count = count + 1
  end
  check.equal(count, #names)
end

-- A prism on a regular octagon of radius 1, 2 high. Assimp drops the faces of an OFF that have over nine corners.
local AREA, VOLUME = 4 * math.sqrt(2) + 32 * math.sin(math.pi / 8), 4 * math.sqrt(2)
local OURS = { "obj", "stl", "ply", "off", "gltf", "glb" }
run_scene(([[for extension in (%q):gmatch "%%S+" do
  lob.mesh.cylinder { radius = 1, height = 2, slices = 8 }:save("prism." .. extension)
end]]):format(table.concat(OURS, " ")))

check.test("Assimp reads what lob writes", function()
  local names = {}
  for i, extension in ipairs(OURS) do
    names[i] = "from_" .. extension .. ".stl"
    run(("assimp export prism.%s %s -tri"):format(extension, names[i]))
  end
  check_measures(names, AREA, VOLUME, 1e-6)
end)

check.test("what Assimp writes loads, with glTF 1.0 and COLLADA left to it", function()
  local names = {}
  for format, extension in pairs { obj = "obj", stl = "stl", stlb = "stl", ply = "ply", plyb = "ply", gltf2 = "gltf",
    glb2 = "glb", gltf = "gltf", collada = "dae" } do
    names[#names + 1] = ("as_%s.%s"):format(format, extension)
    run(("assimp export prism.glb %s -f%s"):format(names[#names], format))
  end
  check_measures(names, AREA, VOLUME, 1e-6)
end)

check.test("what gltfpack writes loads, or is refused by name", function()
  local nodes = '"nodes": [{"children": [1, 2, 3]}, {"mesh": 0}, {"mesh": 0, "translation": [5, 0, 0]},'
    .. '{"mesh": 0, "translation": [0, 5, 0], "rotation": [0.6, 0, 0, 0.8], "scale": [2, 2, 2]}]'
  local text = process.read(folder .. "/prism.gltf"):gsub('"nodes": %[{.-}%]', nodes)
  process.write(folder .. "/three.gltf", text)
  local names = {}
  for name, options in pairs { ["plain.gltf"] = "", ["floats.glb"] = "-noq", ["instanced.glb"] = "-mi",
    ["merged.glb"] = "-mm", ["fallback.gltf"] = "-cf" } do
    names[#names + 1] = name
    run(("gltfpack -i three.gltf -o %s %s"):format(name, options))
  end
  check.contains(process.read(folder .. "/instanced.glb"), "EXT_mesh_gpu_instancing")
  check_measures(names, (1 + 1 + 4) * AREA, (1 + 1 + 8) * VOLUME, 2e-3)
  run "gltfpack -i three.gltf -o compressed.glb -c"
  check.contains(run_scene "print(pcall(lob.mesh.load, 'compressed.glb'))", "the extension EXT_meshopt_compression")
end)
