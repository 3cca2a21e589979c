-- The layers of the runtime's Lua, read from its `require` lines. docs/architecture.md describes them.
local embedded = require("retrace.embedded")

-- "public" is the modules that games require: retrace, retrace.testing and those under it.
local LAYERS =
  { base = 1, project = 2, core = 3, scene = 4, features = 5, app = 6, public = 7, tools = 8 }

local function folder_of(path)
  return path:match("^(.*)/")
end

local function layer_of(path)
  local top = path:match("^retrace/([^/]+)/")
  return (top == nil or top == "testing") and "public" or top
end

local function feature_of(path)
  return path:match("^retrace/features/[^/]+") or "retrace/" .. layer_of(path)
end

-- Each `require` of one of the runtime's files by another, wherever in the file it is.
local function imports(sources)
  local found = {}
  for path, text in pairs(sources) do
    if path:find("^retrace/.*%.lua$") and not path:find("/template/") then
      for name in text:gsub("%-%-[^\n]*", ""):gmatch('require%("(retrace[%w_.]*)"%)') do
        local stem = name:gsub("%.", "/")
        local other = sources[stem .. ".lua"] and stem .. ".lua" or stem .. "/init.lua"
        if name ~= "retrace.embedded" and name ~= "retrace.libraries" then -- boot.lua makes these
          assert(sources[other], path .. " requires the missing " .. name)
          table.insert(found, { from = path, to = other })
        end
      end
    end
  end
  return found
end

local function wrong_way(sources)
  local found = {}
  for _, import in ipairs(imports(sources)) do
    local from = assert(LAYERS[layer_of(import.from)], import.from .. " is in no layer")
    if from < LAYERS[layer_of(import.to)] then
      table.insert(found, import.from .. " requires " .. import.to)
    end
  end
  return found
end

-- A cycle among the groups that `group_of` puts files in, or nil.
local function cycle(sources, group_of)
  local uses, done = {}, {}
  for _, import in ipairs(imports(sources)) do
    local from, to = group_of(import.from), group_of(import.to)
    uses[from] = uses[from] or {}
    uses[from][to] = from ~= to or nil
  end
  local function visit(group, route)
    if route:find(" " .. group .. " >", 1, true) then
      return route .. " " .. group
    end
    for other in pairs(not done[group] and uses[group] or {}) do
      local found = visit(other, route .. " " .. group .. " >")
      if found then
        return found
      end
    end
    done[group] = true
  end
  for group in pairs(uses) do
    local found = visit(group, "")
    if found then
      return found
    end
  end
end

describe("the runtime's Lua", function()
  it("requires only its own layer and those below", function()
    assert.is_true(#imports(embedded) > 1000)
    assert.same({}, wrong_way(embedded))
  end)

  it("has no cycle among folders, or among features", function()
    assert.is_nil(cycle(embedded, folder_of))
    assert.is_nil(cycle(embedded, feature_of))
  end)

  it("would be caught doing either", function()
    local sources = {
      ["retrace/base/a.lua"] = 'local function f() return require("retrace.core.b") end',
      ["retrace/core/b.lua"] = 'local a = require("retrace.base.a")',
    }
    assert.same({ "retrace/base/a.lua requires retrace/core/b.lua" }, wrong_way(sources))
    assert.equal(" retrace/base > retrace/core > retrace/base", cycle(sources, folder_of))
  end)

  it("refuses a notice that is not declared", function()
    assert.error_matches(function()
      require("retrace.base.hooks").on("before_tick", print)
    end, 'declares no notice "before_tick"')
  end)
end)
