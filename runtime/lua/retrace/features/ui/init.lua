-- The widget kit: the context, with the methods that each of these files adds to it.
require("retrace.features.ui.kit.layout")
require("retrace.features.ui.kit.commands")
require("retrace.features.ui.kit.focus")
require("retrace.features.ui.kit.renaming")
require("retrace.features.ui.widgets.basic")
require("retrace.features.ui.widgets.containers")
require("retrace.features.ui.widgets.panel")
require("retrace.features.ui.widgets.text")
require("retrace.features.ui.widgets.number")
require("retrace.features.ui.widgets.dropdown")
require("retrace.features.ui.widgets.color")

return require("retrace.features.ui.kit.context")
