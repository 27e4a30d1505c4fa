#include "Layout/Reasons.h"

#include "llvm/ADT/STLExtras.h"

namespace awaitlens {
namespace {

std::string onLine(const Location &Where) {
  return " on line " + std::to_string(Where.Line);
}

class ReasonFinder {
public:
  ReasonFinder(VariableId Id, const Coroutine &Owner, const Presence &InScope,
               const Placement &Placed)
      : Stored(Owner.Variables[Id]), Owner(Owner), InScope(InScope),
        Placed(Placed) {
    if (auto Found = Placed.Treatments.find(Id);
        Found != Placed.Treatments.end())
      Treated = Found->second;
  }

  std::vector<StoreReason> run() {
    addByKind();
    // That an awaiter is needed at its own await goes without saying.
    for (auto [Suspended, Live] : InScope.Live)
      if (Stored.Kind != VariableKind::Awaiter || Stored.OperandOf != Suspended)
        addLive(Suspended, *Live);
    for (auto [Suspended, Live] : InScope.Live)
      addBorrower(Suspended, *Live);
    addDead();
    addByCompiler();
    return std::move(Reasons);
  }

private:
  StoreReason &add(StoreCause Cause, std::string Text,
                   std::vector<StateId> States) {
    return Reasons.emplace_back(
        StoreReason{Stored.Id, Cause, std::move(Text), std::move(States)});
  }

  bool isGcc() const { return Placed.Layout.Source == FrameSource::Gcc; }

  /// A number or a pointer costs no more by value than by reference.
  bool isCostlyParameter() const {
    uint64_t PointerSize = Placed.Layout.Slots.front().Size;
    return Stored.Kind == VariableKind::Parameter &&
           (Stored.Size > PointerSize || Stored.HasDestructor);
  }

  void addByKind() {
    if (Stored.Kind == VariableKind::Inlined)
      add(StoreCause::InlinedFromCallee,
          "belongs to " + Stored.Callee.value_or("a callee") +
              ", which was inlined",
          Treated.Across);
    else if (Stored.Kind == VariableKind::Spill)
      add(StoreCause::KeptByCompiler,
          "a value that the compiler keeps for after the suspension",
          Treated.Across);
    else if (isCostlyParameter())
      add(StoreCause::ByValueParameter,
          "a parameter taken by value is moved into the frame",
          InScope.states());
    else if (Stored.IsArgument && Treated.InMemory &&
             !Treated.HasLifetimeMarkers)
      add(StoreCause::ArgumentTemporary,
          "passed by value: the slot of such a temporary is never reused",
          InScope.states());
    if (Stored.OperandOf && !InScope.states().empty())
      add(StoreCause::AwaitedTemporary, awaitedText(), InScope.states());
  }

  std::string awaitedText() const {
    const State &Await = Owner.States[*Stored.OperandOf];
    if (Stored.Kind != VariableKind::Awaiter)
      return "a temporary of the expression awaited" + onLine(Await.Where) +
             ", which lives until that ends";
    if (Await.Kind == StateKind::Initial || Await.Kind == StateKind::Final)
      return "the awaiter of the " + std::string(nameOf(Await.Kind)) +
             " suspension";
    return "the awaiter of the suspension" + onLine(Await.Where);
  }

  std::pair<StoreCause, std::string> explain(const LiveVariable &Live) const {
    std::string Where = Live.NeededAt ? onLine(*Live.NeededAt) : "";
    if (Live.Reason == LiveReason::Used)
      return {StoreCause::NeededLater, "needed later" + Where};
    if (Live.Reason == LiveReason::Destructor)
      return {StoreCause::DestructorPending,
              "its destructor has yet to run" + Where};
    return {StoreCause::Borrowed,
            Live.Borrower
                ? "borrowed by " + Owner.Variables[*Live.Borrower].Name
                : "borrowed"};
  }

  /// One reason for each cause, with the details of its first suspension.
  void addLive(StateId Suspended, const LiveVariable &Live) {
    auto [Cause, Text] = explain(Live);
    auto Same = std::ranges::find(Reasons, Cause, &StoreReason::Cause);
    if (Same != Reasons.end()) {
      Same->States.insert(llvm::lower_bound(Same->States, Suspended),
                          Suspended);
      return;
    }
    StoreReason &Added = add(Cause, std::move(Text), {Suspended});
    Added.NeededAt = Live.NeededAt;
    Added.Borrower = Live.Borrower;
  }

  /// A variable that is read later may be borrowed as well.
  void addBorrower(StateId Suspended, const LiveVariable &Live) {
    const std::vector<SelfBorrow> &Borrows = Owner.States[Suspended].Borrows;
    auto Borrow = std::ranges::find(Borrows, Stored.Id, &SelfBorrow::Target);
    if (Live.Reason != LiveReason::Used || Borrow == Borrows.end())
      return;
    addLive(Suspended,
            {Stored.Id, LiveReason::Borrowed, Borrow->Where, Borrow->Borrower});
  }

  void addDead() {
    std::vector<StateId> PutOff, Unused;
    for (StateId Each : InScope.Dead)
      (!Treated.InMemory && llvm::binary_search(Treated.Across, Each) ? PutOff
                                                                      : Unused)
          .push_back(Each);
    if (!PutOff.empty())
      add(StoreCause::KeptByCompiler,
          "the optimiser moved its last use to after the suspension", PutOff);
    if (!Unused.empty())
      add(StoreCause::DeadInScope, "not needed, but still in scope", Unused);
  }

  /// What keeps it at suspensions that its scope does not reach.
  void addByCompiler() {
    bool OutOfScope = InScope.Live.empty() && InScope.Dead.empty();
    bool Unmarked = Treated.InMemory && !Treated.HasLifetimeMarkers;
    if (OutOfScope && Treated.InMemory && !Treated.Across.empty())
      add(StoreCause::KeptByLoop,
          "its address escapes inside a loop that suspends, so the end of its "
          "scope does not free it",
          Treated.Across);
    if (Unmarked && Placed.SharesSlots && Stored.Kind == VariableKind::Local)
      add(StoreCause::NoLifetimeMarkers,
          "Clang does not mark where its life ends, because a label or a jump "
          "can bypass its declaration",
          InScope.states());
    if (!Reasons.empty())
      return;
    if (isGcc())
      add(StoreCause::KeptByCompiler,
          "GCC keeps every variable, needed at a suspension or not", {});
    else if (Unmarked)
      add(StoreCause::NoLifetimeMarkers,
          Placed.SharesSlots
              ? "Clang does not mark where its life ends"
              : "without optimisation Clang does not mark where a life ends",
          {});
    else
      add(StoreCause::KeptByCompiler,
          Treated.InMemory
              ? "the compiler could not prove that no suspension needs it"
              : "the compiler keeps its value for after the suspension",
          Treated.Across);
  }

  const Variable &Stored;
  const Coroutine &Owner;
  const Presence &InScope;
  const Placement &Placed;
  Treatment Treated;
  std::vector<StoreReason> Reasons;
};

} // namespace

std::vector<StateId> Presence::states() const {
  std::vector<StateId> All = Dead;
  llvm::append_range(All, llvm::make_first_range(Live));
  llvm::sort(All);
  return All;
}

bool isLiveAt(const State &Suspended, VariableId Id) {
  return llvm::is_contained(
      llvm::map_range(Suspended.Live, std::mem_fn(&LiveVariable::Id)), Id);
}

std::vector<Presence> findPresence(const Coroutine &Owner) {
  std::vector<Presence> Found(Owner.Variables.size());
  for (StateId Id = 0; Id < Owner.States.size(); ++Id) {
    const State &Suspended = Owner.States[Id];
    if (Suspended.NeverSuspends)
      continue;
    for (const LiveVariable &Live : Suspended.Live)
      Found[Live.Id].Live.emplace_back(Id, &Live);
    for (VariableId Dead : Suspended.Dead)
      Found[Dead].Dead.push_back(Id);
  }
  return Found;
}

std::vector<StoreReason> reasonsFor(VariableId Stored, const Coroutine &Owner,
                                    const Presence &InScope,
                                    const Placement &Placed) {
  return ReasonFinder(Stored, Owner, InScope, Placed).run();
}

} // namespace awaitlens
