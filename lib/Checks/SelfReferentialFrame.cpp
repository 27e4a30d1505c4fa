#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace awaitlens {

using namespace flow;

std::vector<Finding> checkSelfReferences(const CheckedFunction &In,
                                         llvm::ArrayRef<State> States) {
  std::vector<Finding> Findings;
  std::set<std::pair<LocalId, LocalId>> Reported;
  for (auto [Point, Kept] : llvm::zip(In.Body.Suspensions, States))
    for (const SelfBorrow &Each : Kept.Borrows) {
      if (!Reported.emplace(Each.Borrower, Each.Target).second)
        continue;
      Pointer About{.Target = Place::local(Each.Target)};
      Finding Found = In.start(
          Rule::SelfReferentialFrame, In.site(Point.At), About,
          quoted(In.nameOf(Place::local(Each.Borrower))) + " points at " +
              In.phrase(About) + " in the same frame across this suspension");
      Found.Level = Severity::Note;
      Found.Notes.push_back(
          {NoteRole::Borrow, "it is borrowed here", Each.Where});
      Findings.push_back(std::move(Found));
    }
  return Findings;
}

} // namespace awaitlens
