-- retrace set
local channel = require("retrace.tools.cli.channel")

return channel.command("set", { "PATH", "VALUE" }, "Tweaks a value in the running game.")
