awaitlens_library(Inspect awaitlensReport)
# A process stands still while these read its memory.
set_source_files_properties(Scan.cpp GlibcHeap.cpp PROPERTIES COMPILE_OPTIONS -O2)
