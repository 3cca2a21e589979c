-- The manual's pages on the API. A type that is only an argument or a result is described on the
-- first page that mentions it.
local annotations = require("retrace.tools.reference.annotations")
local markdown = require("retrace.tools.reference.markdown")

---@class retrace.PagePlan
---@field file string
---@field title string
---@field roots string[] the classes that it is about
---@field types? retrace.NamedType[] those, and the others that it describes

-- What a script calls a value of each class, where that is not plain from the class's name.
local RECEIVERS = {
  retrace = "rt",
  ["retrace.Behaviour"] = "self",
  ["retrace.Object"] = "o",
  ["retrace.Vec"] = "v",
  ["retrace.testing"] = "play",
}

---@param name string a class's
---@return string
local function receiver(name)
  local last = name:match("[^.]*$")
  if RECEIVERS[name] then
    return RECEIVERS[name]
  elseif name:find("^retrace%.%l+$") then
    return "rt." .. last
  end
  return last:lower()
end

---@param name string a class's
---@return string
local function short(name)
  if name:find("^retrace%.?%l*$") then
    return receiver(name)
  end
  return name:match("[^.]*$")
end

---@param all table<string, retrace.NamedType>
---@return retrace.PagePlan[]
local function plan_pages(all)
  local modules = annotations.modules()
  local plans = {
    { file = "rt.md", title = "rt", roots = { "retrace" } },
    { file = "vec.md", title = "Vectors", roots = { "retrace.vec", "retrace.Vec" } },
    {
      file = "object.md",
      title = "Objects and their components",
      roots = { "retrace.Object", "retrace.Component", unpack(annotations.component_classes(all)) },
    },
    { file = "behaviour.md", title = "A behaviour's self", roots = { "retrace.Behaviour" } },
  }
  for _, name in ipairs(annotations.api_tables(all)) do
    assert(all["retrace." .. name], ("rt.%s needs a ---@class retrace.%s"):format(name, name))
    plans[#plans + 1] =
      { file = name .. ".md", title = "rt." .. name, roots = { "retrace." .. name } }
  end
  plans[#plans + 1] =
    { file = "testing.md", title = "retrace.testing", roots = { unpack(modules, 2) } }
  return plans
end

---Shares the types out among the pages.
---@param all table<string, retrace.NamedType>
---@param plans retrace.PagePlan[]
---@return table<string, string> links by type name
local function place_types(all, plans)
  local links = {}
  for _, plan in ipairs(plans) do
    for _, name in ipairs(plan.roots) do
      links[name] = plan.file
    end
  end
  for _, plan in ipairs(plans) do
    plan.types = annotations.reachable(all, plan.roots, links)
    for _, named in ipairs(plan.types) do
      links[named.name] = plan.file .. "#" .. short(named.name):lower():gsub("%.", "")
    end
  end
  return links
end

---@param type_text string
---@param links table<string, string>
---@return string
local function linked(type_text, links)
  local text = type_text:gsub("<", "\\<"):gsub("[%a_][%w_.]*", function(name)
    return links[name] and ("[%s](%s)"):format(short(name), links[name])
  end)
  return text
end

---@param line string
---@param doc string
---@return string
local function with_doc(line, doc)
  if doc == "" then
    return line
  end
  return line .. " — " .. doc
end

---@param found retrace.Function
---@param links table<string, string>
---@return string[] lines
local function describe_arguments(found, links)
  local lines = {}
  for _, tag in ipairs(found.comment.tags) do
    if tag.name == "param" then
      local parameter = annotations.typed_name(tag.rest)
      local line = ("- `%s`: %s"):format(parameter.name, linked(parameter.type, links))
      table.insert(lines, with_doc(line, parameter.doc))
    elseif tag.name == "return" then
      local type_text, rest = annotations.split_type(tag.rest)
      local name, doc = rest:match("^([%w_]*)[%s#]*(.*)$")
      local label = name == "" and "returns" or ("returns `%s`"):format(name)
      table.insert(lines, with_doc(("- %s: %s"):format(label, linked(type_text, links)), doc))
    elseif tag.name == "overload" then
      local parameters = tag.rest:match("%b()"):gsub(": [^,)]+", "")
      table.insert(lines, ("- also `%s%s`"):format(found.name, parameters))
    end
  end
  return lines
end

---@param page retrace.Page
---@param named retrace.NamedType
---@param links table<string, string>
local function add_type(page, named, links)
  page:add(named.doc)
  page:add(named.alias and "It is " .. linked(named.alias, links) .. ".")
  page:add(named.parents and "It has all that " .. linked(named.parents, links) .. " has.")
  local rows = {}
  for index, field in ipairs(named.fields) do
    rows[index] = { "`" .. field.name .. "`", linked(field.type, links), field.doc }
  end
  page:add(markdown.table({ "Field", "Type", "Meaning" }, rows))
  for _, found in ipairs(named.functions) do
    local mark = found.is_method and ":" or "."
    page:add(("### `%s%s%s(%s)`"):format(receiver(named.name), mark, found.name, found.parameters))
    page:add(table.concat(found.comment.text, "\n"))
    page:add(table.concat(describe_arguments(found, links), "\n"))
  end
end

---@return {file: string, title: string, text: string}[]
return function()
  local all = annotations.read()
  local plans = plan_pages(all)
  local links, pages = place_types(all, plans), {}
  for index, plan in ipairs(plans) do
    local page = markdown.page(plan.title)
    for _, named in ipairs(plan.types) do
      if short(named.name) ~= plan.title then
        page:add("## " .. short(named.name))
      end
      add_type(page, named, links)
    end
    pages[index] = { file = plan.file, title = plan.title, text = page:text() }
  end
  return pages
end
