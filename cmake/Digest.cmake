# cmake -DOUTPUT=header -DFILES=list -P Digest.cmake
# Writes a header that changes whenever one of the files does.
set(digests "")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} digest)
  string(APPEND digests "// ${digest}\n")
endforeach()
file(WRITE ${OUTPUT} "${digests}")
