bench_program(navigation_retrace SOURCES retrace.c map.c LIBRARIES retrace_nav retrace_formats)
bench_program(navigation_recast SOURCES recast.cpp map.c LIBRARIES Recast Detour retrace_formats)
