function love.conf(settings)
  settings.window.width, settings.window.height = 1280, 720
  settings.modules.physics, settings.modules.video = false, false
end
