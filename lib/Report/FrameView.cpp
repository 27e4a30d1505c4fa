#include "Report/FrameView.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

/// What a slot's row shows in one state.
enum Mark : char {
  Used = 'U',
  UsedAndBorrowed = 'P',
  Borrowed = 'B',
  Destructor = 'D',
  Embedded = 'F',
  Dead = 'x',
  Kept = '+',
  Absent = '.'
};

constexpr std::pair<Mark, const char *> Legend[] = {
    {Used, "used later"},
    {UsedAndBorrowed, "used later and borrowed"},
    {Borrowed, "borrowed"},
    {Destructor, "destructor pending"},
    {Embedded, "callee's frame"},
    {Dead, "stored though dead"},
    {Kept, "kept by the compiler"},
    {Absent, "not in the slot"}};

Mark markOf(const Holding &Held, const State &Waiting) {
  constexpr Mark Marks[] = {Used, Borrowed, Destructor, Embedded, Kept, Dead};
  auto IsBorrowed = [&](const LiveVariable &Live) {
    return Live.Borrowed && Live.Id == Held.Occupant;
  };
  return Held.Role == SlotRole::Used && llvm::any_of(Waiting.Live, IsBorrowed)
             ? UsedAndBorrowed
             : Marks[static_cast<size_t>(Held.Role)];
}

class FrameView {
public:
  FrameView(const Coroutine &Coro, llvm::raw_ostream &OS)
      : Coro(Coro), OS(OS), DeadIn(Coro.Variables.size()),
        LiveIn(Coro.Variables.size()) {
    for (const Slot &Place : Coro.Layout->Slots)
      noteReasons(Place);
    for (const State &Waiting : Coro.States)
      Unmarked += Waiting.NeverSuspends ? ' ' : Absent;
    for (auto [Id, Waiting] : llvm::enumerate(Coro.States)) {
      for (const Holding &Held : Waiting.Holds) {
        Marks.try_emplace({Held.Place, Held.Occupant}, Unmarked)
            .first->second[Id] = markOf(Held, Waiting);
        if (Held.Role == SlotRole::Dead && Held.Occupant)
          DeadIn[*Held.Occupant].push_back(Id);
      }
      if (!Waiting.NeverSuspends)
        for (const LiveVariable &Live : Waiting.Live)
          LiveIn[Live.Id].push_back(Id);
    }
  }

  void writeSlots() const {
    OS << "\nSlots against states\n";
    Table Slots("rrlll");
    for (size_t Power = highestPower(); Power > 1; Power /= 10)
      Slots.add({"", "", ruler(Power)});
    Slots.add({"Offset", "Size", ruler(1), "Holds", "Type"});
    for (SlotId Id = 0; Id < Coro.Layout->Slots.size(); ++Id)
      addSlot(Id, Slots);
    Slots.write(OS, 2);
    writeLegend();
  }

  void writeDead() const {
    Table Waste("rll");
    for (VariableId Var : largestFirst())
      if (!DeadIn[Var].empty())
        Waste.add({countOf(Coro.Variables[Var].StoredBytes, "byte"), name(Var),
                   "in " + describeStates(DeadIn[Var])});
    if (Waste.empty())
      return;
    OS << "\nStored though dead\n";
    Waste.write(OS, 2);
  }

  void writeReasons() const {
    if (!Stored.empty())
      OS << "\nWhy each is stored, largest first\n";
    for (VariableId Var : largestFirst()) {
      const Location &Where = Coro.Variables[Var].Where;
      std::string Facts = countOf(Coro.Variables[Var].StoredBytes, "byte");
      if (Where.Line != 0)
        Facts += ", " + describePlace(Where, Coro);
      OS << "  " << printable(name(Var, 72) + " (" + Facts + ")") << '\n';
      for (const StoreReason *Reason : Stored.find(Var)->second)
        writeWrapped(describeReason(*Reason), 6, OS);
    }
  }

  void writeUnstored() const {
    Table Unstored("ll");
    for (const Variable &Var : Coro.Variables) {
      const std::vector<StateId> &Ids = LiveIn[Var.Id];
      bool Named = Var.Kind == VariableKind::Parameter ||
                   Var.Kind == VariableKind::Local;
      if (Named && !Ids.empty() && !Stored.contains(Var.Id))
        Unstored.add({name(Var.Id), "in " + describeStates(Ids)});
    }
    if (Unstored.empty())
      return;
    OS << "\nLive, but optimised out of the frame\n";
    Unstored.write(OS, 2);
  }

private:
  void noteReasons(const Slot &Place) {
    for (VariableId Var : Place.Occupants)
      Stored.try_emplace(Var);
    for (const StoreReason &Reason : Place.Reasons) {
      if (!Reason.Occupant || !Stored.contains(*Reason.Occupant))
        continue;
      auto &Reasons = Stored[*Reason.Occupant];
      if (llvm::none_of(Reasons, [&](auto *Seen) { return *Seen == Reason; }))
        Reasons.push_back(&Reason);
    }
  }

  std::string name(VariableId Var, size_t Width = 44) const {
    return describeVariable(Coro.Variables[Var], Width);
  }

  std::vector<VariableId> largestFirst() const {
    std::vector<VariableId> Order;
    llvm::append_range(Order, llvm::make_first_range(Stored));
    llvm::stable_sort(Order, [&](VariableId A, VariableId B) {
      return Coro.Variables[A].StoredBytes > Coro.Variables[B].StoredBytes;
    });
    return Order;
  }

  std::string describeReason(const StoreReason &Reason) const {
    std::string Text = Reason.Text;
    if (!Reason.States.empty())
      Text = describeStates(Reason.States) + ": " + Text;
    // The text has the line already.
    if (Reason.NeededAt && Reason.NeededAt->File != Coro.Where.File)
      Text += " (" + describePlace(*Reason.NeededAt, Coro) + ")";
    return Text;
  }

  /// One column for each state, spaced out while there is room.
  std::string spread(llvm::StringRef Letters) const {
    constexpr size_t MostSpaced = 16;
    if (Letters.size() > MostSpaced)
      return Letters.str();
    std::string Spaced;
    for (char Letter : Letters)
      Spaced += {Letter, ' '};
    return Spaced.substr(0, Spaced.size() - 1);
  }

  size_t highestPower() const {
    size_t Power = 1;
    while (Power * 10 < Coro.States.size())
      Power *= 10;
    return Power;
  }

  /// One digit of each state's number, which is read downwards.
  std::string ruler(size_t Power) const {
    std::string Digits;
    for (size_t Id = 0; Id < Coro.States.size(); ++Id)
      Digits += Id < Power && Power > 1 ? ' ' : '0' + Id / Power % 10;
    return spread(Digits);
  }

  std::string marksOf(SlotId Id, std::optional<VariableId> Occupant) const {
    auto Found = Marks.find({Id, Occupant});
    return Found == Marks.end() ? Unmarked : Found->second;
  }

  void addSlot(SlotId Id, Table &Slots) const {
    constexpr size_t TypeWidth = 36;
    const Slot &Place = Coro.Layout->Slots[Id];
    std::string Offset = std::to_string(Place.Offset);
    std::string Size =
        std::to_string(Place.Size) + (Place.HoldsPointer ? "*" : " ");
    auto Add = [&](std::string Letters, std::string Name,
                   llvm::StringRef Type) {
      Slots.add({std::exchange(Offset, ""), std::exchange(Size, "or "),
                 std::move(Letters), std::move(Name),
                 shortenName(Type, TypeWidth)});
    };
    if (Place.Kind == SlotKind::ElidedFrame)
      Add(spread(marksOf(Id, std::nullopt)), describeSlot(Place, Coro), "");
    else if (Place.Occupants.empty())
      Add("", describeSlot(Place, Coro),
          Place.Kind == SlotKind::Promise ? Coro.PromiseType : "");
    for (VariableId Occupant : Place.Occupants) {
      const Variable &Var = Coro.Variables[Occupant];
      Add(spread(marksOf(Id, Occupant)),
          (Place.Size < Var.Size ? "part of " : "") + name(Occupant), Var.Type);
    }
  }

  /// Explains only the marks that the table has.
  void writeLegend() const {
    std::string Shown;
    for (auto [Id, Place] : llvm::enumerate(Coro.Layout->Slots)) {
      if (Place.Kind == SlotKind::ElidedFrame)
        Shown += marksOf(Id, std::nullopt);
      for (VariableId Var : Place.Occupants)
        Shown += marksOf(Id, Var);
    }
    std::vector<std::string> Parts;
    for (auto [Letter, Meaning] : Legend)
      if (llvm::is_contained(Shown, Letter))
        Parts.push_back(std::string(1, Letter) + " " + Meaning);
    if (!Parts.empty())
      OS << "  " << llvm::join(Parts, "   ") << '\n';

    Parts.clear();
    const std::vector<Slot> &Slots = Coro.Layout->Slots;
    if (llvm::any_of(Slots, [](const Slot &S) { return S.HoldsPointer; }))
      Parts.emplace_back("* holds a pointer");
    if (llvm::any_of(Slots,
                     [](const Slot &S) { return S.Occupants.size() > 1; }))
      Parts.emplace_back("or: shares the slot above");
    if (llvm::is_contained(Shown, ' '))
      Parts.emplace_back("empty column: never suspends");
    if (!Parts.empty())
      OS << "  " << llvm::join(Parts, "   ") << '\n';
  }

  const Coroutine &Coro;
  llvm::raw_ostream &OS;
  /// A Mark for each state. One that never suspends has an empty column.
  std::string Unmarked;
  std::map<std::pair<SlotId, std::optional<VariableId>>, std::string> Marks;
  /// By variable.
  std::vector<std::vector<StateId>> DeadIn, LiveIn;
  llvm::MapVector<VariableId, std::vector<const StoreReason *>> Stored;
};

} // namespace

void writeFrameView(const Coroutine &Coro, llvm::raw_ostream &OS) {
  FrameView View(Coro, OS);
  View.writeSlots();
  View.writeDead();
  View.writeReasons();
  View.writeUnstored();
}

} // namespace awaitlens
