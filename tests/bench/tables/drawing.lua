-- From drawing calls to pixels.
local measure, report = require "measure", require "report"
local in_turn, known = measure.in_turn, measure.known
local ms, against, verdict = report.ms, report.against, report.verdict

local drawing, row = report.table("Workload", "Against", "lob, one thread", "lob, two threads", "Target")

local function lines(workload) return report.program("lines " .. workload) end

row("boxes", function()
  local peer, one, two = in_turn(9, lines "boxes-peer"(), lines "boxes"(1, 1), lines "boxes"(1, 2))
  return "10,000 wire boxes, a picture", "SDL2_gfx " .. ms(peer.picture), against(peer.picture, one.picture),
    against(peer.picture, two.picture), verdict("40× on two", peer.picture >= 40 * two.picture)
end)

-- A scene with two sets of options, tick and picture together. `most` is the target, as a multiple of the other's time.
local function scene_row(file, words, options, other_words, other_options, most)
  row(file, function()
    local function scene(set) return report.scene(file .. ".lua", "--stats --ticks 40 --set " .. set) end
    local ours, theirs = scene(options), scene(other_options)
    local other, one, two = in_turn(3, theirs(1, 1), ours(1, 1), ours(1, 2))
    local cell, met = report.within(other.frame, one.frame, most or math.huge)
    return words, other_words .. ", " .. ms(other.frame), cell, ms(two.frame), most and met or ""
  end)
end

scene_row("meshes", "10,000 `gfx.mesh` calls, tick and picture", "as=calls", "As particles", "as=particles", 3)
scene_row("meshes", "The same, each with its own rotation", "as=turned", "As particles", "as=particles")
scene_row("meshes", "The same, each with its own colour", "as=colored", "As particles", "as=particles")
scene_row("balls", "`gfx.world` of 5,000 balls, tick and picture", "turns=false", "As discs", "discs=true", 2)
scene_row("balls", "The same, turning", "turns=true", "As discs", "discs=true", 2)

local LOVE = "xvfb-run -a -s '-screen 0 1280x720x24' love tests/bench/peers/love_boxes 100000"

local function frame_row(words, options, has_love)
  row("frame", function()
    options = "--stats --seconds 4" .. options
    local old, new = report.scene("frame.lua", options, report.FIRST_RELEASE), report.scene("frame.lua", options)
    local before, one, two = in_turn(1, old(1, 2), new(1, 1), new(1, 2))
    local function cell(run) return ("%s; 99th percentile %s"):format(ms(run.frame), ms(run.frame_99)) end
    local love = has_love and known(LOVE)
    local peers = "lob 0.1.0 on two threads, " .. cell(before)
      .. (love and (". LÖVE on %s, %s"):format(love.driver, ms(love.frame)) or "")
    return words, peers, cell(one), cell(two), verdict("half the median", two.frame <= before.frame / 2) .. "; "
      .. verdict("half the 99th percentile", two.frame_99 <= before.frame_99 / 2)
  end)
end

frame_row("100,000 boxes, a whole frame; each burst is a Lua loop of `add`", "")
frame_row("The same; each burst is one `emit`", " --set emit=true", true)

local function picture_row(workload, words, peer)
  row(workload, function()
    local one, two = in_turn(1, lines(workload)(1, 1), lines(workload)(1, 2))
    return words, peer and "SDL2_gfx " .. ms(known(lines(peer)()).picture) or "", ms(one.picture), ms(two.picture), ""
  end)
end

picture_row("long", "2,000 long lines, a picture", "long-peer")
picture_row("hidden", "10,000 boxes as meshes, hidden edges removed")
picture_row("boxes-4k", "10,000 wire boxes at 3840 × 2160")
picture_row("dots", "1,000,000 dots")

row("refusal", function()
  local function slowest(threads)
    local seconds, name = 0, ""
    for of in ("edges wide_lines faces discs rects text particles"):gmatch("%S+") do
      local command = report.scene("overdraw.lua", "--ticks 1 --out build/overdraw.png --set of=" .. of)(1, threads)
      local run = known(("time -f 'seconds %%e' sh -c '%s 2>&1 | grep \"million pixels\"'"):format(command))
      if run.seconds > seconds then seconds, name = run.seconds, of end
    end
    return ("%s s (%s)"):format(report.number(seconds), name), seconds
  end
  local one, two, seconds = slowest(1), slowest(2)
  return "Refusing a picture that paints too much, the slowest of seven kinds", "", one, two,
    verdict("2 s on two", seconds <= 2)
end)

return drawing
