-- What a save does must not depend on the order of `next`, which differs from run to run.
local saves = require "reload.saves"

saves.replays("conflicts are found in the order of `pairs`", {
  scene = [[
    local function counter() return { d = 0, c = 0, b = 0, a = 0 } end
    local all = { k = counter(), j = counter(), i = counter(), h = counter(), g = counter(), f = counter() }
    function lob.update()
      for _, one in pairs(all) do
        for name, count in pairs(one) do one[name] = count + 1 end
      end
      out = all.f.a
    end]],
  edit = { "d = 0, c = 0, b = 0, a = 0", "d = 1, c = 1, b = 1, a = 1" }, reason = "all.f.a changed" })

saves.keeps("of two lists that share entries, the longer says which is which", {
  scene = [[
    local walkers = {}
    for i = 1, 9 do walkers[i] = { id = i, x = 0 } end
    local chosen = { walkers[7] }
    function lob.update()
      for _, walker in ipairs(walkers) do walker.x = walker.x + walker.id end
      out = chosen[1].x .. " " .. walkers[7].x
    end]],
  edit = { "{ walkers[7] }", "{ walkers[8] }" }, out = "88 77" })
