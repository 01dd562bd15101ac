-- `lob.mesh.load` and `mesh:save`, in every file format.
local check = require "check"
local mesh = lob.mesh

local base, made = os.tmpname(), {}

-- Returns a new file name, because a scene reads each file once.
local function fresh(extension)
  made[#made + 1] = ("%s größe %d.%s"):format(base, #made, extension)
  return made[#made]
end

local function written(extension, text)
  local path = fresh(extension)
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
  return path
end

local function counts(m) return table.concat({ m:counts() }, " ") end

check.test("a mesh comes back from every format, in any letter case", function()
  local cylinder = mesh.cylinder{ radius = 1, height = 2, slices = 12 }
  local whole, cut = "24 36 14", "24 66 44"
  for extension, wanted in pairs{ obj = whole, PLY = whole, Stl = cut, gltf = cut, GLB = cut } do
    local path = fresh(extension)
    cylinder:save(path)
    local loaded = mesh.load(path)
    check.equal(counts(loaded), wanted, extension)
    check.near(loaded:volume(), 6, 1e-6, extension)
    if extension == "gltf" then os.remove((path:gsub("gltf$", "bin"))) end
  end
end)

check.test("normals and UVs come back too", function()
  local ours = mesh.new{
    vertices = { { 0, 0 }, { 1, 0 }, { 0, 1 } }, faces = { { 1, 2, 3 } },
    uvs = { { 0.25, 0 }, { 1, 0.25 }, { 0, 0.75 } }, normals = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  }
  for _, extension in ipairs{ "obj", "ply", "glb" } do
    local path = fresh(extension)
    ours:save(path)
    check.equal(mesh.load(path), ours, extension)
  end
end)

check.test("a face too large for the format is saved as triangles", function()
  local cone, path = mesh.cone{ slices = 300 }, fresh("ply")
  cone:save(path)
  check.equal(select(3, mesh.load(path):counts()), 300 + 298)
end)

local obj = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nv 9 9 9\nf 1 2 3 4\n"
local stl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 3 0\n"
  .. "endloop\nendfacet\nendsolid a\n"
local ply_header = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
  .. "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
local ply = ply_header .. "0 0 0\n2 0 0\n2 3 0\n0 3 0\n4 0 1 2 3\n"

-- The first byte after the header is a line feed, which is data and must not be skipped.
local binary_ply = ply_header:gsub("ascii", "binary_little_endian")
  .. string.pack("<Bxxxff fff fff fff Biiii", 10, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0, 4, 0, 1, 2, 3)

check.test("text files load however they were saved", function()
  for extension, text in pairs{ obj = obj, stl = stl, ply = ply } do
    local clean = mesh.load(written(extension, text))
    check.near(clean:area(), 6)
    for name, variant in pairs{
      mark = "\xef\xbb\xbf" .. text, crlf = text:gsub("\n", "\r\n"), cr = text:gsub("\n", "\r"),
      tabs = text:gsub(" ", "\t"), indented = " " .. text:gsub("\n", " \n\t"), blank = "\n" .. text:gsub("\n", "\n\n"),
      unended = text:sub(1, -2), upper = text:upper(), comments = text:gsub("\n", " # größe C:\\\n"),
      numbers = text:gsub("0 3 0", ".0 3. +0E0"),
    } do
      check.equal(mesh.load(written(extension, variant)), clean, extension .. " " .. name)
    end
  end
end)

check.test("OBJ's other forms load", function()
  local clean = mesh.load(written("obj", obj))
  for _, variant in ipairs{
    "mtllib gone.mtl\no 日本\ng a b\nusemtl red\ns off\n" .. obj .. "l 1 5\np 5\n", (obj:gsub("1 2 3 4", "-5 -4 -3 -2")),
    (obj:gsub("2 3 4", "2 \\\r\n3 4")), (obj:gsub("v 2 0 0", "v 2 0 0 1 0.5 0 1")),
  } do
    check.equal(mesh.load(written("obj", variant)), clean, variant)
  end
end)

check.test("an STL's solids are one mesh, and an empty one does no harm", function()
  local empty = "solid b\nendsolid b\n"
  check.near(mesh.load(written("stl", empty .. stl .. empty .. stl:gsub("0 0 0", "4 3 0"))):area(), 12)
  check.raises("it has no faces", function() mesh.load(written("stl", empty)) end)
end)

check.test("binary files load whatever their first bytes are", function()
  check.near(mesh.load(written("ply", binary_ply)):area(), 6)
  local triangle = string.pack("<c80I4 fff fff fff fff xx", "solid", 1, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 3, 0)
  check.near(mesh.load(written("stl", triangle .. "\n")):area(), 6)
  check.raises("cut off", function() mesh.load(written("stl", triangle:sub(1, -9))) end)
end)

check.test("node transforms apply, mirrors too, and a buffer is found by its URI", function()
  local buffer = written("bin", string.pack("<fff fff fff", 0, 0, 0, 1, 0, 0, 0, 1, 0))
  local uri = buffer:match("[^/]*$"):gsub("[^%w.]", function(byte) return ("%%%02X"):format(byte:byte()) end)
  local m = mesh.load(written("gltf", "\xef\xbb\xbf" .. ([[{
    "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }],
    "nodes": [{ "translation": [10, 0, 0], "children": [1, 2] },
      { "mesh": 0, "scale": [2, 3, 1] }, { "mesh": 0, "scale": [-1, 3, 1] }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "%s", "byteLength": 36 }]
  }]]):format(uri)))
  check.equal(counts(m), "4 5 2")
  local min, max = m:bounds()
  check.equal(min, vec3(9, 0, 0))
  check.equal(max, vec3(12, 3, 0))
  local normals = m:arrays().normal
  for i = 3, #normals, 3 do check.equal(normals[i], 1) end
end)

check.test("a broken file gives its name and the cause", function()
  for _, case in ipairs{
    { "obj", "", "the file is empty" },
    { "obj", "hello\n", "it has no faces" },
    { "obj", "\xff\xfe" .. obj:gsub(".", "%0\0"), "it is UTF-16" },
    { "obj", obj:gsub(".", "%0\0"), "it is UTF-16" },
    { "stl", "\xff\xfe" .. stl:gsub(".", "%0\0"), "it is UTF-16" },
    { "obj", obj:gsub("v 2 0 0", "v 2 0"), "line 2: wanted a number" },
    { "obj", obj:gsub("v 2 3 0", "v 2,5 3 0"):gsub("\n", "\r\n"), "line 3: wanted a number such as -1.5, got '2,5'" },
    { "obj", obj:gsub("v 2 0 0", "v 1e39 0 0"), "a vertex is not finite" },
    { "obj", obj:gsub("3 4", "3 40"), "line 6: a face has vertex 40, but there are 5" },
    { "obj", obj:gsub("f 1", "f 0"), "line 6: wanted the number of a vertex, got '0'" },
    { "obj", obj:gsub("v 2 0 0", "v\u{a0}2 0 0"), "line 2: wanted a word such as 'v' or 'f', and then a plain space" },
    { "obj", obj .. "\u{feff}" .. obj, "line 7: wanted a word such as" },
    { "obj", obj .. "f1 2 5", "line 7: wanted a word such as" },
    { "stl", stl:gsub("endsolid a", ""), "it is cut off" },
    { "ply", ply:sub(1, 60), "it is cut off" },
    { "ply", ply:gsub("2 3 0", "2 3"), "line 12: wanted a number" },
    { "ply", ply:gsub("vertex 4", "vertex 4000000000"), "it is cut off" },
    { "ply", binary_ply:sub(1, -3), "it is cut off" },
    { "gltf", "{", "" },
    { "txt", obj, "the name does not end as a mesh file's does" },
  } do
    local path = written(case[1], case[2])
    check.raises(path:sub(-20) .. "': " .. case[3], function() mesh.load(path) end)
  end
  check.raises("No such file", function() mesh.load(fresh("obj")) end)
end)

check.test("a save that cannot be made says why", function()
  check.raises("must end in .obj", function() mesh.box():save(fresh("txt")) end)
  check.raises("No such file", function() mesh.box():save(base .. ".gone/box.obj") end)
end)

for _, path in ipairs(made) do os.remove(path) end
os.remove(base)
