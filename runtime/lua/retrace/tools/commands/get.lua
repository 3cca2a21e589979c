-- retrace get
local channel = require("retrace.tools.cli.channel")

return channel.command("get", { "PATH" }, "Prints a value of the running game as JSON.")
