-- retrace eval
local channel = require("retrace.tools.cli.channel")

return channel.command(
  "eval",
  { "CODE" },
  "Runs Lua in the running game, and prints the result as JSON."
)
