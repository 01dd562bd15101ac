-- Saves of scenes whose long lists of plain tables are kept out of the graph until an edit changes them.
local check, driver, saves = require "check", require "driver", require "reload.saves"

local CROWD = [[
  local Walker, RED, speed = {}, lob.color("red"), 1
  Walker.__index = Walker
  function Walker:walk() self.at.x = self.at.x + speed end
  local function count(walker) return walker.size end
  local crowd = {}
  for i = 1, 500 do
    crowd[i] = setmetatable({ size = 2, at = { x = i }, color = RED, count = count, mood = "calm" }, Walker)
  end
  local leader = crowd[7]
  function lob.update()
    local x, size = 0, 0
    for _, walker in ipairs(crowd) do walker:walk() end
    for _, walker in ipairs(crowd) do
      x, size = x + walker.at.x - leader.at.x, size + walker:count()
    end
    out = ("%d %d %d %g %s"):format(x, size, crowd[400].at.x, crowd[9].color.g, RED == crowd[9].color)
  end]]

check.test("each of several saves reaches the bulk, or leaves it as the run has made it", function()
  assert(driver.start(CROWD))
  for _, step in ipairs {
    { "), 1", "), 10", "121750 1000 410 0 true" },
    { "return walker.size", "return 2 * walker.size", "121750 2000 420 0 true" },
    { "size = 2", "size = i == 300 and 3 or 2", "121750 2002 430 0 true" },
    { "), 10", "), 100", "121750 2002 530 0 true" },
    { '"red"', '"lime"', "121750 2002 630 1 true" },
    { "1, 500", "1, 499", "121257 1998 730 1 true" },
    { "1, 499", "1, 500", "121420 2002 830 1 true" },
  } do
    saves.expect(driver.edit(step[1], step[2]), "kept state")
    check.equal(saves.tick(), step[3])
  end
end)

saves.replays("a field deep in the bulk that the run has changed",
  { scene = CROWD, edit = { "x = i }", "x = i == 400 and 0 or i }" }, reason = "crowd[400].at.x changed" })
saves.keeps("a literal that is gone from the code, but not from the bulk",
  { scene = CROWD:gsub("local x, size", 'leader.order = "calm" %0'), edit = { '"calm" local', '"wild" local' } })

check.test("the discarded bulk runs no finalizers", function()
  assert(driver.start([[
    local Noisy, crowd, step = { __gc = function() lost = true end }, {}, 1
    for i = 1, 500 do crowd[i] = setmetatable({}, Noisy) end
    function lob.update() collectgarbage() out = lost or #crowd * step end]]))
  saves.expect(driver.edit("{}, 1", "{}, 2"), "kept state")
  check.equal(saves.tick(), 1000)
end)

saves.replays("an entry that has a second name is still known by its place", {
  scene = CROWD:gsub("local leader = crowd%[7%]", "%0 crowd.target = crowd[400]"),
  edit = { "x = i }", "x = i == 400 and 0 or i }" }, reason = "crowd[400].at.x changed" })
