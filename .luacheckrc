std = "luajit"
self = false -- a callback need not use self
max_line_length = 120 -- StyLua wraps code at 100; this bounds comments and strings
exclude_files = { "build*/" }

files["**/*_spec.lua"] = { std = "+busted" }
files["tests/spec"] = { std = "+busted" }
files["tests/e2e"] = { std = "+busted" }
files["tests/dist"] = { std = "+busted" }
files["tests/bench"] = { globals = { "love" } }
