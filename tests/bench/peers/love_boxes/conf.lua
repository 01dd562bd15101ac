-- luacheck: globals love
function love.conf(config)
  config.window.width, config.window.height, config.window.vsync = 1280, 720, 0
  config.modules.audio, config.modules.sound = false, false
end
