-- Class libraries, each built the way that a well-known one is. All have the same three functions:
-- define(name, parent), new(class) and is(instance, class).
local styles = {}

-- As in classic: a class is its instances' metatable, and its parent is its own.
styles.chained = [[
  local Root = {}
  Root.__index = Root
  local function define(_, parent)
    local class = { super = parent or Root }
    class.__index = class
    return setmetatable(class, class.super)
  end
  local function is(value, class)
    repeat value = getmetatable(value) until value == class or not value
    return value == class
  end
  return { define = define, is = is, new = function(class) return setmetatable({}, class) end }
]]

-- As in middleclass: methods go to a dictionary behind the class, and are pushed down to subclasses.
styles.dictionary = [[
  local function push(class, name, method)
    class.__instanceDict[name] = method
    for child in pairs(class.subclasses) do
      if not child.__declared[name] then push(child, name, method) end
    end
  end
  local function define(name, parent)
    local dictionary = {}
    local class = { name = name, super = parent, static = {}, __instanceDict = dictionary,
      __declared = {}, subclasses = setmetatable({}, { __mode = "k" }) }
    for key, method in pairs(parent and parent.__instanceDict or {}) do dictionary[key] = method end
    dictionary.__index = dictionary
    if parent then parent.subclasses[class] = true end
    setmetatable(class.static, { __index = function(_, key) return dictionary[key] end })
    return setmetatable(class, { __index = class.static, __newindex = function(self, key, method)
      self.__declared[key] = method
      push(self, key, method)
    end })
  end
  local function is(instance, class)
    local own = instance.class
    while own and own ~= class do own = rawget(own, "super") end
    return own == class
  end
  local function new(class) return setmetatable({ class = class }, class.__instanceDict) end
  return { define = define, is = is, new = new }
]]

-- As in hump.class and Penlight: a class begins as a copy of its parent, and a closure makes instances.
styles.copied = [[
  local function define(_, parent)
    local class = {}
    for key, value in pairs(parent or {}) do class[key] = value end
    class.__index, class._base = class, parent
    return setmetatable(class, { __call = function() return setmetatable({}, class) end })
  end
  local function is(instance, class)
    local own = getmetatable(instance)
    while own and own ~= class do own = rawget(own, "_base") end
    return own == class
  end
  return { define = define, is = is, new = function(class) return class() end }
]]

-- As in 30log: the library keeps weak sets of its classes and instances, and checks them.
styles.registered = [[
  local classes, instances = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
  local function define(name, parent)
    local class = {}
    assert(not parent or classes[parent])
    for key, value in pairs(parent or {}) do class[key] = value end
    class.name, class.super, class.__index, classes[class] = name, parent, class, name
    return setmetatable(class, parent)
  end
  local function new(class)
    local instance = setmetatable({ class = assert(classes[class] and class) }, class)
    instances[instance] = true
    return instance
  end
  local function is(instance, class)
    assert(instances[instance] and classes[class])
    return instance.class == class or instance.class.super == class
  end
  return { define = define, is = is, new = new }
]]

-- As in Programming in Lua: a prototype gets its __index only when it is first used.
styles.prototype = [[
  local function new(prototype)
    prototype.__index = prototype
    return setmetatable({}, prototype)
  end
  local function is(value, class)
    return value ~= nil and (getmetatable(value) == class or getmetatable(getmetatable(value)) == class)
  end
  return { define = function(_, parent) return parent and new(parent) or {} end, is = is, new = new }
]]

-- Each instance has a metatable of its own.
styles.delegating = [[
  local function new(class) return setmetatable({}, { __index = class }) end
  local function is(value, class)
    repeat value = (getmetatable(value) or {}).__index until value == class or not value
    return value == class
  end
  return { define = function(_, parent) return new(parent) end, is = is, new = new }
]]

-- The real one, which busted brings.
styles.penlight = [[
  local class = require("pl.class")
  return {
    define = function(_, parent) return class(parent) end,
    is = function(instance, of) return instance:is_a(of) end,
    new = function(of) return of() end,
  }
]]

return styles
