-- Script arithmetic on lob's vectors, collection included. vectors_peer.lua runs the same workload on tables.
--   lob tests/bench/vectors.lua --headless [--set size=FACTOR]
local measure, size = require "vectors_workload", lob.param("size", 1)

-- In set-up, the clock stands still.
function lob.update()
  measure(vec3, size)
  lob.quit()
end
