#include "Layout/Gcc/PartSymbol.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlens {

/// Each part takes a "SYMBOL.Frame", which is mangled with its length.
StringRef coroutineOfGccPart(StringRef Part) {
  constexpr StringRef Suffix = ".Frame";
  size_t End = Part.find(Suffix);
  for (size_t Start = 1; End != StringRef::npos && Start < End; ++Start)
    if (!isDigit(Part[Start]) &&
        Part.take_front(Start).ends_with(utostr(End + Suffix.size() - Start)))
      return Part.slice(Start, End);
  return "";
}

} // namespace awaitlens
