awaitlens_library(Inspect awaitlensLayout awaitlensReport)
# A process stands still while this reads its memory, and it may have millions of frames.
target_compile_options(awaitlensInspect PRIVATE -O2)
