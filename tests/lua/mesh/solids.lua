-- What the tests of modelling ask of a solid, from its faces and triangles alone.
local check = require "check"
local solids = {}

function solids.counts(mesh) return table.concat({ mesh:counts() }, " ") end

-- As many faces run each way along every edge.
function solids.check_closed(mesh, note)
  local balances, vertices, _, faces = {}, mesh:counts()
  for i = 1, faces do
    local face = mesh:face(i)
    for j, a in ipairs(face) do
      local b = face[j % #face + 1]
      local edge = math.min(a, b) * (vertices + 1) + math.max(a, b)
      balances[edge] = (balances[edge] or 0) + (a < b and 1 or -1)
    end
  end
  for _, balance in pairs(balances) do check.equal(balance, 0, note) end
end

-- The area of the faces. That of the triangles is more if any of them overlap.
function solids.face_area(mesh)
  local area = 0
  for i = 1, select(3, mesh:counts()) do
    local face, cross = mesh:face(i), vec3()
    for j, a in ipairs(face) do cross = cross + mesh:vertex(a):cross(mesh:vertex(face[j % #face + 1])) end
    area = area + cross:length() / 2
  end
  return area
end

function solids.box(min, max) return lob.mesh.box{ size = max - min }:transform((min + max) / 2) end

return solids
