bench_program(laser_retrace SOURCES workload.c retrace.c LIBRARIES retrace_laser)
bench_program(laser_embree SOURCES workload.c embree.c LIBRARIES retrace_base embree3)
bench_program(laser_chipmunk SOURCES workload.c chipmunk.c LIBRARIES retrace_base chipmunk)
