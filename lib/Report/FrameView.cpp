#include "Report/FrameView.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Report/Wording.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace awaitlens {
namespace {

/// A variable's part in one state, as the table prints it.
enum Mark : char {
  Used = 'U',
  Borrowed = 'B',
  Destructor = 'D',
  Dead = 'x',
  Kept = '+',
  Absent = '.'
};

constexpr std::pair<Mark, const char *> Legend[] = {
    {Used, "used later"},
    {Borrowed, "borrowed"},
    {Destructor, "destructor pending"},
    {Dead, "stored though dead"},
    {Kept, "kept by the compiler"},
    {Absent, "not needed"}};

Mark markOf(LiveReason Reason) {
  constexpr Mark Marks[] = {Used, Borrowed, Destructor};
  return Marks[static_cast<size_t>(Reason)];
}

/// A variable's share of the frame, which may be several slots.
struct Storage {
  uint64_t Bytes = 0;
  std::vector<const StoreReason *> Reasons;
};

class FrameView {
public:
  FrameView(const Coroutine &Coro, llvm::raw_ostream &OS)
      : Coro(Coro), OS(OS),
        Marks(Coro.Variables.size(), std::string(Coro.States.size(), Absent)) {
    for (const Slot &Place : Coro.Layout->Slots)
      noteSlot(Place);
    for (auto [Id, Suspension] : llvm::enumerate(Coro.States)) {
      for (VariableId Var : Suspension.Dead)
        Marks[Var][Id] = Dead;
      for (const LiveVariable &Live : Suspension.Live)
        Marks[Live.Id][Id] = markOf(Live.Reason);
    }
  }

  void writeSlots() const {
    OS << "\nSlots against states\n";
    Table Slots("rrlll");
    for (size_t Power = highestPower(); Power > 1; Power /= 10)
      Slots.add({"", "", ruler(Power)});
    Slots.add({"Offset", "Size", ruler(1), "Holds", "Type"});
    for (const Slot &Place : Coro.Layout->Slots)
      addSlot(Place, Slots);
    Slots.write(OS, 2);
    writeLegend();
  }

  void writeDead() const {
    Table Waste("rll");
    for (VariableId Var : largestFirst())
      if (std::vector<StateId> Ids = statesMarked(Var, {Dead}); !Ids.empty())
        Waste.add({countOf(Stored.lookup(Var).Bytes, "byte"), name(Var),
                   "in " + describeStates(Ids)});
    if (Waste.empty())
      return;
    OS << "\nStored though dead\n";
    Waste.write(OS, 2);
  }

  void writeReasons() const {
    if (!Stored.empty())
      OS << "\nWhy each is stored, largest first\n";
    for (VariableId Var : largestFirst()) {
      Storage Share = Stored.lookup(Var);
      const Location &Where = Coro.Variables[Var].Where;
      std::string Facts = countOf(Share.Bytes, "byte");
      if (Where.Line != 0)
        Facts += ", " + describePlace(Where, Coro);
      OS << "  " << printable(name(Var, 72) + " (" + Facts + ")") << '\n';
      for (const StoreReason *Reason : Share.Reasons)
        writeWrapped(describeReason(*Reason), 6, OS);
    }
  }

  void writeUnstored() const {
    Table Unstored("ll");
    for (const Variable &Var : Coro.Variables) {
      std::vector<StateId> Ids =
          statesMarked(Var.Id, {Used, Borrowed, Destructor});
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
  void noteSlot(const Slot &Place) {
    for (VariableId Var : Place.Occupants) {
      // In a shared slot, an occupant may be the smaller one.
      uint64_t Own = Coro.Variables[Var].Size;
      Stored[Var].Bytes += Own ? std::min(Own, Place.Size) : Place.Size;
    }
    for (const StoreReason &Reason : Place.Reasons) {
      if (!Reason.Occupant || !Stored.contains(*Reason.Occupant))
        continue;
      auto &Reasons = Stored[*Reason.Occupant].Reasons;
      if (llvm::none_of(Reasons, [&](auto *Seen) { return *Seen == Reason; }))
        Reasons.push_back(&Reason);
      for (StateId Id : Reason.States)
        Marks[*Reason.Occupant][Id] = Kept;
    }
  }

  std::string name(VariableId Var, size_t Width = 44) const {
    return describeVariable(Coro.Variables[Var], Width);
  }

  std::vector<VariableId> largestFirst() const {
    std::vector<VariableId> Order;
    llvm::append_range(Order, llvm::make_first_range(Stored));
    llvm::stable_sort(Order, [&](VariableId A, VariableId B) {
      return Stored.find(A)->second.Bytes > Stored.find(B)->second.Bytes;
    });
    return Order;
  }

  /// Leaves out the awaits that never suspend, since they keep nothing.
  std::vector<StateId> statesMarked(VariableId Var,
                                    llvm::ArrayRef<Mark> Wanted) const {
    std::vector<StateId> Ids;
    for (auto [Id, Letter] : llvm::enumerate(Marks[Var]))
      if (llvm::is_contained(Wanted, Letter) && !Coro.States[Id].NeverSuspends)
        Ids.push_back(Id);
    return Ids;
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

  /// A state that never suspends has an empty column.
  std::string marksOf(VariableId Var) const {
    std::string Letters = Marks[Var];
    for (auto [Letter, Suspension] : llvm::zip_equal(Letters, Coro.States))
      if (Suspension.NeverSuspends)
        Letter = ' ';
    return Letters;
  }

  void addSlot(const Slot &Place, Table &Slots) const {
    constexpr size_t TypeWidth = 36;
    std::string Offset = std::to_string(Place.Offset);
    std::string Size =
        std::to_string(Place.Size) + (Place.HoldsPointer ? "*" : " ");
    if (Place.Occupants.empty())
      Slots.add({Offset, Size, "", describeSlot(Place, Coro),
                 Place.Kind == SlotKind::Promise
                     ? shortenName(Coro.PromiseType, TypeWidth)
                     : ""});
    for (VariableId Id : Place.Occupants) {
      const Variable &Var = Coro.Variables[Id];
      Slots.add({std::exchange(Offset, ""), std::exchange(Size, "or "),
                 spread(marksOf(Id)),
                 (Place.Size < Var.Size ? "part of " : "") + name(Id),
                 shortenName(Var.Type, TypeWidth)});
    }
  }

  /// Explains only the marks that the table has.
  void writeLegend() const {
    std::string Shown;
    for (VariableId Var : llvm::make_first_range(Stored))
      Shown += marksOf(Var);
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
  /// For each variable, a Mark for each state.
  std::vector<std::string> Marks;
  llvm::MapVector<VariableId, Storage> Stored;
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
