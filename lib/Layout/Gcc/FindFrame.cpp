#include "Layout/Gcc/FindFrame.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// The name with its template arguments. The two compilers number lambdas and
/// place ABI tags differently, so those are left out.
std::string comparableName(const std::string &Symbol) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()))
    return Symbol;
  std::unique_ptr<char, decltype(&std::free)> Printed(
      Demangler.getFunctionName(nullptr, nullptr), std::free);
  std::string Name = Printed ? Printed.get() : Symbol;
  static const Regex Unstable(
      R"(\$_[0-9]+|\[abi:[^]]*]|'lambda[0-9]*'(<[^(]*>)?\(([^()]|\([^()]*\))*\))");
  while (Unstable.match(Name))
    Name = Unstable.sub("", Name);
  return Name;
}

bool sameLayout(const DwarfFrame *Left, const DwarfFrame *Right) {
  return Left->Size == Right->Size &&
         llvm::equal(Left->Fields, Right->Fields,
                     [](const DwarfField &One, const DwarfField &Other) {
                       return One.Offset == Other.Offset &&
                              One.Size == Other.Size;
                     });
}

} // namespace

const DwarfFrame *findFrame(const Coroutine &Owner,
                            const std::vector<DwarfFrame> &Frames) {
  std::vector<const DwarfFrame *> Alike;
  const DwarfFrame *SameSymbol = nullptr;
  for (const DwarfFrame &Each : Frames) {
    if (Each.Symbol == Owner.Symbol)
      SameSymbol = &Each;
    if (Each.Line == Owner.End.Line &&
        Each.FileName == sys::path::filename(Owner.End.File))
      Alike.push_back(&Each);
  }
  // With another numbering, one lambda can have the symbol of another.
  if (SameSymbol && (Alike.empty() || is_contained(Alike, SameSymbol)))
    return SameSymbol;
  if (Alike.empty())
    return nullptr;
  std::string Name = comparableName(Owner.Symbol);
  erase_if(Alike, [&](const DwarfFrame *Each) {
    return comparableName(Each->Symbol) != Name;
  });
  if (Alike.empty() || !all_of(Alike, std::bind_front(sameLayout, Alike[0])))
    return nullptr;
  return Alike.front();
}

} // namespace awaitlens
