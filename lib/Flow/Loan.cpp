#include "Flow/Loan.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

bool Loans::add(const Loan &New) {
  // Bounds the cost of a function that touches a large object graph.
  constexpr size_t MostLoans = 1024;
  auto Position =
      llvm::lower_bound(Items, New, [](const Loan &Left, const Loan &Right) {
        return Left.identity() < Right.identity();
      });
  if (Items.size() >= MostLoans ||
      (Position != Items.end() && Position->identity() == New.identity()))
    return false;
  Items.insert(Position, New);
  return true;
}

bool Loans::add(const Loans &Others) {
  bool Grew = false;
  for (const Loan &Each : Others)
    Grew |= add(Each);
  return Grew;
}

Loans Loans::edited(llvm::function_ref<bool(Loan &)> Change) const {
  Loans Result;
  for (Loan Each : Items)
    if (Change(Each))
      Result.add(Each);
  return Result;
}

Loans Loans::marked(Marks Added) const {
  if (!Added)
    return *this;
  return edited([&](Loan &Each) {
    Each.Is |= Added;
    return true;
  });
}

Loans Loans::without(Marks Any) const {
  return edited([&](Loan &Each) { return !Each.is(Any); });
}

} // namespace awaitlens::flow
