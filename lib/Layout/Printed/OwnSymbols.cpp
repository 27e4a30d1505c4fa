#include "Layout/Printed/OwnSymbols.h"

#include "Layout/Printed/TagListing.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// The functions of one declaration that only one compiler has a symbol for.
struct Unmatched {
  std::vector<std::string> Theirs, Ours;
};

StringMap<std::string> findRenames(ArrayRef<FunctionCells> Functions,
                                   ArrayRef<std::string> Declarations,
                                   const Module &Own) {
  StringMap<Unmatched> Groups;
  StringMap<StringRef> DeclarationOf;
  StringSet<> Matched;
  for (auto [Each, Key] : zip_equal(Functions, Declarations))
    DeclarationOf[Each.Symbol] = Key;
  for (const Function &Each : Own)
    if (const DISubprogram *Source = Each.getSubprogram()) {
      std::string Key =
          declarationKey(sys::path::filename(Source->getFilename()),
                         Source->getLine(), Source->getName());
      if (DeclarationOf.lookup(Each.getName()) == Key)
        Matched.insert(Each.getName());
      else
        Groups[Key].Ours.emplace_back(Each.getName());
    }
  for (auto [Each, Key] : zip_equal(Functions, Declarations))
    if (!Matched.contains(Each.Symbol))
      Groups[Key].Theirs.push_back(Each.Symbol);

  // Both emit a template's instantiations in the order of their first use.
  StringMap<std::string> Renames;
  for (const auto &[Key, Group] : Groups)
    if (Group.Theirs.size() == Group.Ours.size())
      for (auto [From, To] : zip_equal(Group.Theirs, Group.Ours))
        Renames[From] = To;
  return Renames;
}

} // namespace

void useOwnSymbols(ClangOutput &Output, ArrayRef<std::string> Declarations,
                   const Module &Own) {
  ObservedUnit &Seen = Output.Seen;
  StringMap<std::string> Renames =
      findRenames(Seen.Functions, Declarations, Own);
  auto OwnSymbol = [&](StringRef Symbol) {
    auto Found = Renames.find(Symbol);
    return Found == Renames.end() ? Symbol.str() : Found->second;
  };
  for (FunctionCells &Each : Seen.Functions)
    Each.Symbol = OwnSymbol(Each.Symbol);
  for (Elision &Each : Seen.Elisions)
    Each.Callee = OwnSymbol(Each.Callee);
  for (Refusal &Each : Seen.Refusals)
    Each.Wanted.Callee = OwnSymbol(Each.Wanted.Callee);
  for (auto &[Symbol, Frame] : std::exchange(Seen.Frames, {})) {
    if (Renames.contains(Symbol))
      Frame.Symbol = Symbol;
    Seen.Frames[OwnSymbol(Symbol)] = std::move(Frame);
  }
  for (const auto &[Symbol, Use] : std::exchange(Output.Stacks, {}))
    Output.Stacks[OwnSymbol(Symbol)] = Use;
}

} // namespace awaitlens
