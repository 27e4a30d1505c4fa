#include "Flow/Memory.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {
namespace {

bool isInSlot(const Loan &Held, Name Slot) {
  return Slot == Name::None || Held.Slot == Slot ||
         (Held.Slot == Name::None && Held.Target.Kind != Root::Code);
}

} // namespace

Loans follow(const Loans &Pointers, Name Step) {
  return Pointers.edited([&](Loan &Each) {
    Each.Target = Each.Target.then(Step);
    Each.Slot = Name::None;
    Each.Is &=
        ~(Loan::Handle | Loan::Immediate | Loan::Operand | Loan::Running);
    return !Each.is(Loan::Task) && Each.Target.Kind != Root::Code;
  });
}

Loans Memory::load(const Loans &Pointers) const {
  llvm::SmallVector<Loans, 2> Parts;
  for (const Loan &Pointer : Pointers.without(Loan::Task | Loan::Settled)) {
    const Place &From = Pointer.Target;
    Marks Doubts = Pointer.Is & Doubt::Any;
    if (!From.isLocal() && From.Kind != Root::Code)
      Parts.emplace_back(Loan{.Target = From.then(Name::Pointee),
                              .Is = Doubts,
                              .Borrowed = Pointer.Borrowed});
    auto Found = Holders.find(From.object());
    if (Found == Holders.end())
      continue;
    Parts.push_back(Found->second.edited([&, Slot = From.slot()](Loan &Held) {
      if (!isInSlot(Held, Slot))
        return false;
      if (Slot != Name::None)
        Held.Slot = Name::None;
      Held.Is = (Held.Is & ~(Loan::Queued | Loan::OneShot | Loan::Published)) |
                Doubts;
      return true;
    }));
  }
  return Loans::unite(Parts);
}

Loans Memory::reach(const Loans &Pointers) const {
  Loans Result = Pointers;
  // Nothing is known of the caller's memory, so one step into it is enough.
  for (Loans Next = load(Pointers); Result.add(Next);)
    Next = load(Next.edited([](Loan &Each) { return Each.Target.isLocal(); }));
  return Result;
}

void Memory::insert(const Place &Into, const Loans &Held) {
  if (Held.empty())
    return;
  Holders[Into.object()].add(Held.edited([Slot = Into.slot()](Loan &Each) {
    if (Slot != Name::None)
      Each.Slot = Slot;
    return true;
  }));
}

void Memory::edit(const Place &Holder,
                  llvm::function_ref<bool(Loan &)> Change) {
  auto Found = Holders.find(Holder.object());
  if (Found == Holders.end())
    return;
  Found->second = Found->second.edited([&, Slot = Holder.slot()](Loan &Each) {
    return !isInSlot(Each, Slot) || Change(Each);
  });
  if (Found->second.empty())
    Holders.erase(Found);
}

void Memory::editSets(llvm::function_ref<bool(const Loans &)> Chosen,
                      Editor Change) {
  StepsTaken += Holders.size();
  bool HasEmptied = false;
  for (auto &[Holder, Held] : Holders) {
    if (!Chosen(Held))
      continue;
    Held = Held.edited([&](Loan &Each) { return Change(Holder, Each); });
    HasEmptied |= Held.empty();
  }
  if (HasEmptied)
    std::erase_if(Holders,
                  [](const auto &Each) { return Each.second.empty(); });
}

void Memory::editAll(Editor Change) {
  editSets([](const Loans &) { return true; }, Change);
}

void Memory::editMarked(Marks Any, Editor Change) {
  editSets([&](const Loans &Held) { return Held.has(Any); },
           [&](const Place &Holder, Loan &Each) {
             return !Each.is(Any) || Change(Holder, Each);
           });
}

void Memory::editUnder(const Place &Start, Editor Change) {
  editSets([&](const Loans &Held) { return !Held.under(Start).empty(); },
           [&, Depth = Start.steps().size()](const Place &Holder, Loan &Each) {
             return Each.Target.prefix(Depth) != Start || Change(Holder, Each);
           });
}

bool Memory::anyOf(const Place &Target, Marks Any,
                   llvm::function_ref<bool(const Loan &)> Matches) const {
  StepsTaken += Holders.size();
  return llvm::any_of(llvm::make_second_range(Holders), [&](const Loans &Held) {
    return Held.has(Any) &&
           llvm::any_of(Held.under(Target), [&](const Loan &Each) {
             return Each.is(Any) && Each.Target == Target && Matches(Each);
           });
  });
}

void Memory::forEachMarked(
    Marks Any,
    llvm::function_ref<void(const Place &, const Loan &)> Visit) const {
  StepsTaken += Holders.size();
  for (const auto &[Holder, Held] : Holders)
    if (Held.has(Any))
      for (const Loan &Each : Held)
        if (Each.is(Any))
          Visit(Holder, Each);
}

bool Memory::isShared(const Place &Owned) const {
  return llvm::any_of(Shared.under(Owned.object()), [&](const Loan &Owner) {
    return Owner.Target.owns(Owned);
  });
}

bool Memory::merge(const Memory &Other) {
  StepsTaken += Other.Holders.size();
  bool Changed = false;
  auto Position = Holders.begin();
  for (const auto &[Holder, Held] : Other.Holders) {
    assert(!Held.empty() && Holder == Holder.object() && "not a holder");
    Position = Holders.try_emplace(Position, Holder);
    Changed |= Position++->second.add(Held);
  }
  Changed |= Locks.add(Other.Locks);
  Changed |= Shared.add(Other.Shared);
  Changed |= HandOffs.add(Other.HandOffs);
  auto Adopt = [&](auto &Mine, const auto &Theirs, bool Differs) {
    if (Differs)
      Mine = Theirs;
    Changed |= Differs;
  };
  Adopt(Suspended, Other.Suspended, !Suspended && Other.Suspended);
  Adopt(PastFirstAwait, true, !PastFirstAwait && Other.PastFirstAwait);
  Adopt(SeenAlive, false, SeenAlive && !Other.SeenAlive);
  Adopt(Pinned, false, Pinned && !Other.Pinned);
  return Changed;
}

Memory Memory::unwound() const {
  StepsTaken += Holders.size();
  Memory Result = *this;
  for (Loans &Held : llvm::make_second_range(Result.Holders))
    Held = Held.unwound();
  std::erase_if(Result.Holders,
                [](const auto &Each) { return Each.second.empty(); });
  Result.Locks = Locks.unwound();
  Result.HandOffs = HandOffs.unwound();
  return Result;
}

} // namespace awaitlens::flow
