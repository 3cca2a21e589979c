-- retrace reference
local limits = require("retrace.tools.cli.limits")
local output = require("retrace.tools.cli.output")
local paths = require("retrace.base.paths")

---@param arguments string[]
---@param values table<string, any>
---@return integer
local function run(arguments, values)
  limits.apply(values)
  local index = require("retrace.tools.reference.markdown").page("Reference")
  local texts = {}
  local parts = {
    { title = "The API", pages = require("retrace.tools.reference.api_pages")() },
    { title = "Files", pages = require("retrace.tools.reference.schema_pages")() },
  }
  for _, part in ipairs(parts) do
    local links = {}
    for at, page in ipairs(part.pages) do
      texts[page.file] = page.text
      links[at] = ("- [%s](%s)"):format(page.title, page.file)
    end
    index:add("## " .. part.title)
    index:add(table.concat(links, "\n"))
  end
  texts["README.md"] = index:text()
  return output.write_all(paths.absolute(arguments[1]), texts) and 0 or 1
end

---@type retrace.Command
return {
  summary = "Writes the reference for the API and the components, as Markdown.",
  arguments = { "DIR" },
  run = run,
}
