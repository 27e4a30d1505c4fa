#include "Flow/Loans.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

static bool isBefore(const Loan &Left, const Loan &Right) {
  return Left.identity() < Right.identity();
}

Loans::Loans(std::vector<Loan> Items) {
  // Making a loan takes memory too, which the budget thereby bounds.
  constexpr unsigned StepsToMakeOne = 16;
  if (Items.empty())
    return;
  StepsTaken += StepsToMakeOne * Items.size();
  if (std::ranges::adjacent_find(Items, std::not_fn(isBefore)) != Items.end()) {
    llvm::stable_sort(Items, isBefore);
    Items.erase(llvm::unique(Items, std::not_fn(isBefore)), Items.end());
  }
  Shared = llvm::makeIntrusiveRefCnt<Storage>();
  Shared->Id = StepsTaken;
  Shared->Items = std::move(Items);
  for (const Loan &Each : Shared->Items)
    Shared->AllMarks |= Each.Is;
}

Loans Loans::unite(llvm::ArrayRef<Loans> Parts) {
  if (Parts.size() == 1)
    return Parts.front();
  std::vector<Loan> All;
  for (const Loans &Each : Parts)
    All.insert(All.end(), Each.begin(), Each.end());
  return Loans(std::move(All));
}

bool Loans::add(const Loans &Others) {
  if (Others.empty() || Shared == Others.Shared ||
      (Shared && llvm::is_contained(Shared->Parts, Others.Shared->Id)))
    return false;
  if (empty() || llvm::is_contained(Others.Shared->Parts, Shared->Id)) {
    Shared = Others.Shared;
    return true;
  }
  if (std::includes(begin(), end(), Others.begin(), Others.end(), isBefore))
    return false;
  std::vector<Loan> All;
  All.reserve(size() + Others.size());
  std::ranges::set_union(items(), Others.items(), std::back_inserter(All),
                         isBefore);
  assert(All.size() > size() && "a set that grows has a new loan");
  // A part is always smaller than its union, so taking that is growth.
  std::array Parts{Shared->Id,
                   All.size() > Others.size() ? Others.Shared->Id : 0};
  *this = Loans(std::move(All));
  Shared->Parts = Parts;
  return true;
}

Loans Loans::edited(llvm::function_ref<bool(Loan &)> Change) const {
  std::optional<std::vector<Loan>> Changed;
  for (const Loan &Old : *this) {
    Loan New = Old;
    bool Stays = Change(New);
    if (!Changed && !(Stays && New == Old)) {
      Changed.emplace().reserve(size());
      Changed->assign(items().begin(), &Old);
    }
    if (Changed && Stays)
      Changed->push_back(New);
  }
  return Changed ? Loans(std::move(*Changed)) : *this;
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
  return has(Any) ? edited([&](Loan &Each) { return !Each.is(Any); }) : *this;
}

Loans Loans::unwound() const {
  Loans Result;
  if (Shared && Shared->Unwound) {
    Result.Shared = Shared->Unwound;
    return Result;
  }
  // What an exception's path has settled says nothing of the ordinary path.
  Result = without(Loan::Settled).marked(Doubt::AbnormalExit);
  if (Result.Shared != Shared)
    Shared->Unwound = Result.Shared;
  return Result;
}

llvm::ArrayRef<Loan> Loans::under(const Place &Start) const {
  ++StepsTaken;
  size_t Depth = Start.steps().size();
  const Loan *First = std::ranges::lower_bound(items().begin(), end(), Start,
                                               {}, &Loan::Target);
  llvm::ArrayRef<Loan> Found =
      llvm::ArrayRef(First, end()).take_while([&](const Loan &Each) {
        return Each.Target.prefix(Depth) == Start;
      });
  StepsTaken += Found.size();
  return Found;
}

} // namespace awaitlens::flow
