#include "Extract/Hidden.h"

#include "Checks/Checks.h"
#include "Extract/EveryCoroutine.h"
#include <set>

using namespace clang;

namespace awaitlens {

std::vector<HiddenItem> findHidden(UnitIndex &Unit, flow::Program &World) {
  std::set<HiddenItem> Hidden;
  std::multimap<Location, const FunctionDecl *> Unchecked;
  for (const FunctionDecl *Each : everyCoroutine(Unit.Context))
    if (std::optional<HiddenBy> Cause = Unit.whyHidden(*Each)) {
      Location Where = Unit.Words.locate(placeOf(*Each));
      Hidden.insert({Where, HiddenKind::Coroutine, *Cause});
      if (!Each->isTemplated() && !Unit.Models.find(*Each))
        Unchecked.emplace(Where, Each);
    }
  for (const FunctionDecl *Each : llvm::make_second_range(Unchecked))
    World.analysed(Unit.keyOf(*Each));

  for (const auto &[Key, Entry] : World.Entries) {
    if (!Entry.Result || Unit.Adapters.contains(Key))
      continue;
    const FunctionDecl &Function = *Unit.definitionOf(*Unit.declarationOf(Key));
    std::optional<HiddenBy> Cause = Unit.whyHidden(Function);
    if (!Cause || Unit.Models.find(Function))
      continue;
    for (const Finding &Each :
         checkFunction(*Entry.Body, *Entry.Result, World.Names))
      if (!Each.Strict && isOnByDefault(Each.Kind))
        Hidden.insert({Each.Where, HiddenKind::Finding, *Cause});
  }
  return {Hidden.begin(), Hidden.end()};
}

} // namespace awaitlens
