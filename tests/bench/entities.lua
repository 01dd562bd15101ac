-- 20,000 tables for a save to keep. Each of workbench.c's saves moves every line down, and so edits `SPEED`.
local SPEED = debug.getinfo(1, "l").currentline

local entities = {}
for i = 1, 20000 do
  entities[i] = { id = i, health = 100, age = 0, phase = lob.uniform(0, 6), position = vec3(i % 200, 0, i // 200) }
end

function lob.update(dt)
  for _, entity in ipairs(entities) do
    entity.age = entity.age + dt
    entity.position = entity.position + vec3(SPEED * dt, 0, 0)
  end
end
