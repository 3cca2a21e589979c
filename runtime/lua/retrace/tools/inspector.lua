-- Starts the inspector, in a run that has a window.
if require("retrace.cli.session").has_window then
  require("retrace.inspector").start()
end
