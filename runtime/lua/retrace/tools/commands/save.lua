-- retrace save
local channel = require("retrace.tools.cli.channel")

return channel.command("save", {}, "Writes the running game's tweaks into its scenes and maps.", {
  { name = "to-prefab", doc = "write each tweak into its object's prefab, where it has one" },
  { name = "to-default", doc = "make each tweak its script's default, where it has a script" },
})
