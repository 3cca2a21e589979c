-- The part of lua-term that busted uses, for the self-contained builds. Its report is in plain text.
return {
  isatty = function()
    return false
  end,
}
