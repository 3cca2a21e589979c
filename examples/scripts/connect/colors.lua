-- Connect's palette.
return {
  night = "#101820",
  panel = "#1c2836",
  raised = "#2a3a4d",
  line = "#3f5670",
  text = "#e8eef4",
  dim = "#8fa3b8",
  brass = "#e0a030",
  gold = "#ffd166",
  teal = "#3fd0c9",
  coral = "#ff6b6b",
  violet = "#9d8cff",
}
