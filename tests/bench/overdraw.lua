-- Pictures that paint too many pixels, and are refused.
--   time lob tests/bench/overdraw.lua --headless --ticks 1 --out a.png [--set of=NAME]
local gfx, screen = lob.gfx, lob.screen
local sphere, sheet = lob.mesh.sphere{ radius = 3, slices = 100, stacks = 50 }, lob.mesh.box{ size = 4 }
local cloud = lob.world():particles()
cloud:emit{ count = 1000000, position = vec3(0, 0, 0), speed = 0 }
local block = lob.mesh.box{ size = 0.5 }

local DRAW = {
  edges = function() gfx.mesh(sphere) end,
  wide_lines = function() gfx.line(vec3(-5, -3, 0), vec3(5, 3, 0), { width = 1000 }) end,
  faces = function() gfx.mesh(sheet, nil, { fill = "#ffffff20" }) end,
  discs = function() gfx.disc(vec3(0, 0, 0), 20, "#ffffff20") end,
  rects = function() screen.rect(vec2(0, 0), vec2(1280, 720), { fill = "#ffffff20" }) end,
  text = function() screen.text(vec2(0, -200), "MW", { size = 1000 }) end,
  particles = function(i) if i <= 16 then gfx.particles(cloud, block) end end,
}
local draw = DRAW[lob.param("of", "rects", { "edges", "wide_lines", "faces", "discs", "rects", "text", "particles" })]

function lob.draw()
  for i = 1, 15000 do draw(i) end
end
