#include "Layout/StackUsage.h"

#include "Layout/Gcc/PartSymbol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

/// The optimiser may make several clones of a function.
void record(StackUse &Use, bool Resumes, StringRef Bytes, StringRef Qualifier) {
  uint64_t Count = 0;
  if (Bytes.getAsInteger(10, Count))
    return;
  std::optional<uint64_t> &Known = Resumes ? Use.Resume : Use.Ramp;
  Known = std::max(Known.value_or(0), Count);
  Use.Dynamic |= Qualifier == "dynamic";
}

} // namespace

StackUses readClangStackUsage(StringRef Text) {
  static const llvm::Regex Line(":([^:\t]+)\t([0-9]+)\t([a-z]+)$");
  StackUses Uses;
  for (StringRef Each : llvm::split(Text, '\n'))
    if (llvm::SmallVector<StringRef> Parts; Line.match(Each, &Parts)) {
      bool Resumes = Parts[1].consume_back(".resume");
      record(Uses[Parts[1]], Resumes, Parts[2], Parts[3]);
    }
  return Uses;
}

StackUses readGccStackUsage(StringRef Text) {
  static const llvm::Regex Size(R"(\\n([0-9]+) bytes \(([a-z,]+)\))");
  StackUses Uses;
  for (StringRef Each : llvm::split(Text, '\n')) {
    llvm::SmallVector<StringRef> Parts;
    if (!Each.consume_front("node: { title: \"") || !Size.match(Each, &Parts))
      continue;
    // An internal function's title begins with its file.
    StringRef Symbol = Each.split('"').first;
    Symbol = Symbol.substr(Symbol.rfind(':') + 1);
    if (Symbol.contains(".actor"))
      record(Uses[coroutineOfGccPart(Symbol)], true, Parts[1], Parts[2]);
    else if (!Symbol.contains(".Frame"))
      record(Uses[Symbol.split('.').first], false, Parts[1], Parts[2]);
  }
  return Uses;
}

} // namespace awaitlens
