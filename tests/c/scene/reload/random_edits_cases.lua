-- Makes random edits to each example, with input and a long run behind it. LOB_SEEDS=1-50 gives a longer round.
local check, driver, process = require "check", require "driver", require "process"
local edits = require "reload.source_edits"

local FIRST_SEED, LAST_SEED = (os.getenv("LOB_SEEDS") or "1-1"):match("(%d+)-(%d+)")
local FIRST_TICKS, TICKS_BETWEEN, HARMLESS_EDITS, OTHER_EDITS = 90, 4, 5, 5
local KEYS = { "space", "left", "right" }

-- The text of every argument of every drawing call.
local PICTURE = [[(function()
  local parts = {}
  for _, library in ipairs{ lob.gfx, lob.screen } do
    for name, draw in pairs(library) do
      library[name] = function(...)
        for _, argument in ipairs{ name, ... } do
          parts[#parts + 1] = type(argument) ~= "table" and tostring(argument) or nil
        end
        return draw(...)
      end
    end
  end
  lob.draw()
  return table.concat(parts, " ")
end)()]]

local function start(name)
  local text = process.read("scripts/" .. name):gsub("1000000,", "10000,") -- particles
  assert(driver.start{ ["scene.lua"] = text, ["store.lua"] = "return {}" }, driver.status().message)
end

local function play(ticks)
  for _ = 1, ticks do
    local tick = driver.status().tick
    driver.key(KEYS[tick // 7 % #KEYS + 1], tick % 7 < 5)
    assert(driver.advance(1), driver.status().message)
  end
end

-- Saves one edit of those kinds, and checks that the run is where it was.
local function edit(log, ...)
  local makers = {}
  for _, kinds in ipairs{ ... } do
    for name in pairs(kinds) do makers[#makers + 1] = { name = name, make = kinds[name] } end
  end
  table.sort(makers, function(a, b) return a.name < b.name end)
  local maker, text, description
  repeat
    maker = makers[math.random(#makers)]
    text, description = maker.make(driver.read("scene.lua"))
  until text
  log[#log + 1] = description
  driver.set_run_seconds(3600)
  local before = driver.status()
  local report = driver.save(text)
  local after, story = driver.status(), table.concat(log, "; ") .. ": "
  assert(not after.message, story .. tostring(after.message))
  assert(after.tick == before.tick and after.last == before.last and after.events == before.events, story .. report)
  assert(report:find(edits.conflicting[maker.name] and "kept state" or "kept state$"), story .. report)
  return story
end

local examples = assert(io.popen("ls scripts"))
for name in examples:lines() do
  for seed = name:find("%.lua$") and tonumber(FIRST_SEED) or math.huge, tonumber(LAST_SEED) do
    check.test(("%s keeps its run through random edits, seed %d"):format(name, seed), function()
      local pictures, log = {}, {}
      start(name)
      play(FIRST_TICKS)
      for i = 1, HARMLESS_EDITS do
        play(TICKS_BETWEEN)
        pictures[i] = driver.eval(PICTURE)
      end

      math.randomseed(seed, #name)
      start(name)
      play(FIRST_TICKS)
      assert(driver.status().events > 20)
      for i = 1, HARMLESS_EDITS do
        local story = edit(log, edits.harmless)
        play(TICKS_BETWEEN)
        assert(driver.eval(PICTURE) == pictures[i], story .. "it draws another picture than the unedited scene")
      end
      for _ = 1, OTHER_EDITS do
        edit(log, edits.structural, edits.conflicting)
        play(TICKS_BETWEEN)
      end
    end)
  end
end
examples:close()
