-- retrace save
local channel = require("retrace.cli.channel")

return channel.command("save", {}, "Writes the running game's tweaks into its scene file.")
