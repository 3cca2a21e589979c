-- retrace get
local channel = require("retrace.cli.channel")

return channel.command("get", { "PATH" }, "Prints a value of the running game as JSON.")
