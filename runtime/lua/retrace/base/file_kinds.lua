-- What kind of asset a file is, going by its extension.
local file_kinds = {}

local BY_EXTENSION = {
  png = "picture",
  jpg = "picture",
  jpeg = "picture",
  wav = "sound",
  ogg = "sound",
  opus = "sound",
  ttf = "font",
  otf = "font",
  ttc = "font",
  fnt = "font",
  glsl = "shader",
  frag = "shader",
  tmx = "map",
  tmj = "map",
}

---@param file string
---@return "picture"|"sound"|"font"|"shader"|"map"|nil
function file_kinds.of(file)
  return BY_EXTENSION[file:lower():match("%.(%w+)$")]
end

return file_kinds
