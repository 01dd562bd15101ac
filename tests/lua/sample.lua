-- Random values for property tests. Seed `math.random` first.
local sample = {}

function sample.number(reach)
  return (2 * math.random() - 1) * (reach or 1)
end

function sample.vec3(reach)
  return vec3(sample.number(reach), sample.number(reach), sample.number(reach))
end

function sample.rotation()
  return quat(sample.number(), sample.number(), sample.number(), sample.number()):normalized()
end

-- The matrix whose entries are `entry(row, column)`, or random.
function sample.matrix(rows, columns, entry)
  local list = {}
  for r = 1, rows do
    list[r] = {}
    for c = 1, columns do list[r][c] = entry and entry(r, c) or sample.number() end
  end
  return lob.matrix(list)
end

return sample
