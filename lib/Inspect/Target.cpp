#include "Inspect/Target.h"

#include <sys/auxv.h>

using namespace llvm;

namespace awaitlens::inspect {

void Target::readAuxiliaryVector(StringRef Bytes) {
  for (; Bytes.size() >= 2 * WordSize; Bytes = Bytes.drop_front(2 * WordSize)) {
    uint64_t Key = support::endian::read64le(Bytes.data());
    uint64_t Value = support::endian::read64le(Bytes.data() + WordSize);
    if (Key == AT_ENTRY)
      Entry = Value;
    else if (Key == AT_RANDOM)
      InMainStack = Value;
  }
}

MappedFile *Target::addMapping(Range Where, uint64_t Offset, StringRef Path) {
  Path.consume_back(" (deleted)");
  if (!Files.empty() && Files.back().Name == Path) {
    Files.back().End = Where.End;
    return nullptr;
  }
  return Offset == 0 ? &Files.emplace_back(MappedFile{Where, Path.str()})
                     : nullptr;
}

} // namespace awaitlens::inspect
