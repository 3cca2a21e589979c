function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "event" or name == "physics"
  end
end
