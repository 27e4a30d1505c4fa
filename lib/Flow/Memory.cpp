#include "Flow/Memory.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {
namespace {

bool isInSlot(const Loan &Held, Name Slot) {
  return Slot == Name::None || Held.Slot == Name::None || Held.Slot == Slot;
}

} // namespace

Loans follow(const Loans &Pointers, Name Step) {
  return Pointers.edited([&](Loan &Each) {
    Each.Target = Each.Target.then(Step);
    Each.Slot = Name::None;
    Each.Is &=
        ~(Loan::Handle | Loan::Immediate | Loan::Operand | Loan::Running);
    return !Each.is(Loan::Task);
  });
}

Loans Memory::load(const Loans &Pointers) const {
  Loans Result;
  for (const Loan &Pointer : Pointers.without(Loan::Task | Loan::Settled)) {
    const Place &From = Pointer.Target;
    Marks Doubt = Pointer.Is & Loan::Unproven;
    if (!From.isLocal())
      Result.add({.Target = From.then(Name::Pointee),
                  .Is = Doubt,
                  .Borrowed = Pointer.Borrowed});
    auto Found = Holders.find(From.object());
    if (Found == Holders.end())
      continue;
    Name Slot = From.slot();
    for (Loan Held : Found->second) {
      if (!isInSlot(Held, Slot))
        continue;
      if (Slot != Name::None)
        Held.Slot = Name::None;
      Held.Is = (Held.Is & ~Loan::Queued) | Doubt;
      Result.add(Held);
    }
  }
  return Result;
}

Loans Memory::reach(const Loans &Pointers) const {
  Loans Result = Pointers;
  // Nothing is known of the caller's memory, so one step into it is enough.
  for (Loans Next = load(Pointers); Result.add(Next);)
    Next = load(Next.edited([](Loan &Each) { return Each.Target.isLocal(); }));
  return Result;
}

void Memory::insert(const Place &Into, const Loans &Held) {
  Name Slot = Into.slot();
  for (Loan Each : Held) {
    if (Slot != Name::None)
      Each.Slot = Slot;
    Holders[Into.object()].add(Each);
  }
}

void Memory::edit(const Place &Holder,
                  llvm::function_ref<bool(Loan &)> Change) {
  auto Found = Holders.find(Holder.object());
  if (Found == Holders.end())
    return;
  Found->second = Found->second.edited([&](Loan &Each) {
    return !isInSlot(Each, Holder.slot()) || Change(Each);
  });
  if (Found->second.empty())
    Holders.erase(Found);
}

void Memory::editAll(llvm::function_ref<bool(const Place &, Loan &)> Change) {
  for (auto &[Holder, Held] : Holders)
    Held = Held.edited([&](Loan &Each) { return Change(Holder, Each); });
  std::erase_if(Holders, [](const auto &Each) { return Each.second.empty(); });
}

bool Memory::any(llvm::function_ref<bool(const Loan &)> Matches) const {
  return llvm::any_of(Holders, [&](const auto &Each) {
    return llvm::any_of(Each.second, Matches);
  });
}

bool Memory::isShared(const Place &Owned) const {
  return llvm::any_of(
      Shared, [&](const Loan &Owner) { return Owner.Target.owns(Owned); });
}

bool Memory::merge(const Memory &Other) {
  bool Grew = false;
  for (const auto &[Holder, Held] : Other.Holders)
    Grew |= Holders[Holder].add(Held);
  Grew |= Locks.add(Other.Locks);
  Grew |= Shared.add(Other.Shared);
  Grew |= HandOffs.add(Other.HandOffs);
  auto Adopt = [&](auto &Mine, const auto &Theirs) {
    if (!Mine && Theirs) {
      Mine = Theirs;
      Grew = true;
    }
  };
  Adopt(Suspended, Other.Suspended);
  Adopt(PastFirstAwait, Other.PastFirstAwait);
  Adopt(Pinned, Other.Pinned);
  return Grew;
}

Memory Memory::unproven() const {
  Memory Result = *this;
  // What an exception's path has settled says nothing of the ordinary path.
  Result.editAll([](const Place &, Loan &Each) {
    Each.Is |= Loan::Unproven;
    return !Each.is(Loan::Settled);
  });
  Result.Locks = Locks.without(Loan::Settled).marked(Loan::Unproven);
  Result.HandOffs = HandOffs.marked(Loan::Unproven);
  return Result;
}

} // namespace awaitlens::flow
