-- retrace save
local channel = require("retrace.tools.cli.channel")

return channel.command("save", {}, "Writes the running game's tweaks into its scene file.")
