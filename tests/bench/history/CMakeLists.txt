bench_program(history_record SOURCES record.c LIBRARIES retrace_recall)
