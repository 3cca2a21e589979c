-- The widget kit: the context, with the methods that each of these files adds to it.
require("retrace.ui.layout")
require("retrace.ui.commands")
require("retrace.ui.focus")
require("retrace.ui.widgets.basic")
require("retrace.ui.widgets.containers")
require("retrace.ui.widgets.text")
require("retrace.ui.widgets.number")
require("retrace.ui.widgets.dropdown")
require("retrace.ui.widgets.color")

return require("retrace.ui.context")
