#include "Layout/Printed/PrintedSplit.h"

#include "Layout/Fields.h"
#include "Layout/Printed/PrintedSnapshot.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace awaitlens {
namespace {

bool isUnnamed(StringRef Name) { return all_of(Name, isDigit); }

/// What the code keeps at one address in the frame.
struct Place {
  SlotKind Kind = SlotKind::Data;
  ListedStorage Storage;
  SmallSetVector<unsigned, 2> Nodes;
  bool IsSpill = false;
  /// The addresses of what has no name. Such an object is an elided frame.
  std::vector<StringRef> Unnamed;
};

class Reader {
public:
  Reader(const ListedFunction &Listed, const ListedFunction &After,
         PrintedUnit &Unit)
      : Before(Listed, Unit.Tagged), After(After), Unit(Unit),
        Own(Unit.Tagged.Coroutines.lookup(After.Symbol)),
        Fields(Unit.Types.pointerSize()) {}

  Expected<ObservedFrame> run() {
    FrameRemark Remark = Unit.Remarks.lookup(After.Symbol);
    ObservedFrame Frame{readFrameSize(After, Own).value_or(Remark.Size),
                        Remark.Align};
    std::vector<Landing> Landings;
    Point Saved;
    for (const ListedBlock &Block : After.Blocks) {
      if (std::optional<uint64_t> Index = resumeIndexOfBlock(Block.Name))
        Landings.push_back({*Index, Saved});
      for (const ListedValue &Each : Block.Values)
        if (Each.isDebugRecord())
          Saved = readSuspensionMark(Each, Own).value_or(Saved);
        else
          index(Each);
    }
    Frame.Allocated = !Landings.empty();
    Frame.Suspensions = Before.Suspensions;
    assignResumeIndices(Frame.Suspensions, Landings);

    addPromise();
    for (const ListedValue *Each : Addresses)
      addAddress(*Each);
    addElidedFrames();
    addPlaces();
    if (!Unreadable.empty())
      return createStringError("cannot read '" + Unreadable.trim() + "'");
    if (!Fields.moveInto(Frame) ||
        alignTo(Frame.Fields.back().Offset + Frame.Fields.back().Size,
                Frame.Align) != alignTo(Remark.Size, Frame.Align))
      return createStringError("its fields do not add up to its " +
                               Twine(Remark.Size) + " bytes");
    return Frame;
  }

private:
  void index(const ListedValue &Each) {
    Code.push_back(&Each);
    if (!Each.Name.empty())
      Definitions[Each.Name] = &Each;
    if (!Each.Name.empty() && isUnnamed(Each.Name))
      Alike[signatureOf(Each)].push_back(&Each);
    if (StringRef Address = Each.stored().second; !Address.empty())
      Stores.try_emplace(Address, &Each);
    if (Each.Opcode == "getelementptr" && kindOfAddress(Each.Name) &&
        !Before.Numbers.contains(Each.Name))
      Addresses.push_back(&Each);
  }

  ListedStorage storageOf(const ListedValue &Listed) {
    std::optional<ListedStorage> Found = Unit.Types.storageOf(Listed);
    if (!Found)
      Unreadable = Listed.Text;
    return Found.value_or(ListedStorage());
  }

  /// The pass makes its names by appending to those of the values before it.
  std::optional<unsigned> nodeNamed(StringRef Name) const {
    for (; !isUnnamed(Name); Name = Name.take_front(Name.rfind('.')))
      if (auto Found = Before.Numbers.find(Name); Found != Before.Numbers.end())
        return Found->second;
      else if (!Name.contains('.'))
        break;
    return std::nullopt;
  }

  /// What a value without a name still has in common with itself after the
  /// pass, which numbers such values again.
  std::string signatureOf(const ListedValue &Listed) const {
    std::string Signature = (Listed.Opcode + Listed.callee()).str();
    // The pass puts new blocks on the ways to a merge.
    if (Listed.Opcode != "phi")
      for (StringRef Name : namesIn(Listed.Rest, '%'))
        if (std::optional<unsigned> Number = nodeNamed(Name))
          Signature += " " + std::to_string(*Number);
    return Signature;
  }

  std::optional<unsigned> nodeLike(const ListedValue *Spilled) {
    if (!Spilled)
      return std::nullopt;
    if (AlikeBefore.empty())
      for (auto [Number, Each] : enumerate(Before.Listed))
        if (!Each->Name.empty() && isUnnamed(Each->Name))
          AlikeBefore[signatureOf(*Each)].push_back(Number);
    std::string Signature = signatureOf(*Spilled);
    const auto &Now = Alike[Signature];
    const std::vector<unsigned> &Then = AlikeBefore[Signature];
    if (Then.size() == Now.size() && is_contained(Now, Spilled))
      return Then[find(Now, Spilled) - Now.begin()];
    return Then.size() == 1 ? std::optional(Then.front()) : std::nullopt;
  }

  void addPromise() {
    for (auto [Listed, Each] : zip_equal(Before.Listed, Before.Nodes))
      if (Listed->callee() == "llvm.coro.id" &&
          !Listed->Rest.contains(".resumers"))
        for (unsigned Operand : Each.Operands)
          if (Before.Nodes[Operand].InMemory)
            PromiseNode = Operand;
    if (!PromiseNode)
      return;
    ListedStorage Kept = storageOf(*Before.Listed[*PromiseNode]);
    Promise = Fields.addPromise(Kept.Size, Kept.Align,
                                Kept.Type && holdsPointer(*Kept.Type));
  }

  void keep(Place &Into, std::optional<unsigned> Number, ListedStorage Kept) {
    if (Number && Kept.Size) {
      Before.Nodes[*Number].Type = Kept.Type;
      Into.Nodes.insert(*Number);
    }
    Into.Storage.Size = std::max(Into.Storage.Size, Kept.Size);
    Into.Storage.Align = std::max(Into.Storage.Align, Kept.Align);
  }

  void addAddress(const ListedValue &Address) {
    SmallVector<StringRef> Operands = Address.operands();
    // Before LLVM 23 it names a field by its number, and later by its offset.
    HasOffsets = Operands.front().ends_with(" i8");
    size_t Position = HasOffsets ? 2 : 3;
    std::optional<uint64_t> Key = Position < Operands.size()
                                      ? numberAfter(Operands[Position], " ")
                                      : std::nullopt;
    if (!Key) {
      Unreadable = Address.Text;
      return;
    }
    StringRef Stem = Address.Name.rtrim("0123456789");
    const ListedValue *Store = Stores.lookup(Address.Name);
    std::optional<unsigned> Number = nodeNamed(Stem);
    if (Number && Number == PromiseNode)
      return;
    Place &Into = Places[*Key];
    if (kindOfAddress(Stem) == SlotKind::Index) {
      Into.Kind = SlotKind::Index;
      if (Store)
        keep(Into, std::nullopt, storageOf(*Store));
    } else if (Number && Before.Nodes[*Number].InMemory) {
      keep(Into, Number, storageOf(*Before.Listed[*Number]));
    } else if (Stem.ends_with(".spill.addr") && Store) {
      if (!Number)
        Number = nodeLike(Definitions.lookup(Store->stored().first));
      keep(Into, Number, storageOf(*Store));
      Into.IsSpill = true;
    } else if (Stem == ".reload.addr") {
      Into.Unnamed.push_back(Address.Name);
    }
  }

  /// The coroutine whose resume function the code stores at Address.
  static std::string calleeAt(StringRef Address,
                              ArrayRef<const ListedValue *> Code) {
    for (const ListedValue *Each : Code)
      if (Each->stored().second == Address)
        for (StringRef Name : namesIn(Each->Rest, '@'))
          if (Name.consume_back(".resume"))
            return unescaped(Name);
    return "";
  }

  /// The object without a name that the pass has moved to Address.
  std::optional<unsigned> objectAt(StringRef Address) const {
    auto IsLeft = [&](unsigned Number) {
      const Snapshot::Node &Object = Before.Nodes[Number];
      return Object.InMemory && !Object.Type &&
             isUnnamed(Before.Listed[Number]->Name);
    };
    for (const ListedValue *User : Code)
      if (!isUnnamed(User->Name) && Before.Numbers.contains(User->Name) &&
          is_contained(namesIn(User->Rest, '%'), Address))
        for (unsigned Each :
             Before.Nodes[Before.Numbers.at(User->Name)].Operands)
          if (IsLeft(Each))
            return Each;
    std::string Callee = calleeAt(Address, Code);
    for (unsigned Each = 0; Each < Before.Nodes.size(); ++Each)
      if (IsLeft(Each) &&
          calleeAt(Before.Listed[Each]->Name, Before.Listed) == Callee)
        return Each;
    return std::nullopt;
  }

  std::optional<unsigned> elisionFor(StringRef Callee, uint64_t Size) {
    std::optional<unsigned> Best;
    unsigned BestRank = 0;
    for (auto [Index, Each] : enumerate(Unit.Elisions)) {
      if (!Callee.empty() ? Each.Callee != Callee
                          : Unit.Remarks.lookup(Each.Callee).Size != Size)
        continue;
      bool IsOwn = any_of(Each.Sites, [&](const ObservedCall &Site) {
        return Site.Function == Own;
      });
      unsigned Rank = 1 + 2 * IsOwn + !TakenElisions.contains(Index);
      if (Rank > BestRank)
        std::tie(Best, BestRank) = std::pair(Index, Rank);
    }
    if (Best)
      TakenElisions.insert(*Best);
    return Best;
  }

  void addElidedFrames() {
    for (Place &Each : make_second_range(Places))
      for (StringRef Address : Each.Unnamed)
        if (auto Number = Each.IsSpill ? std::nullopt : objectAt(Address)) {
          ListedStorage Kept = storageOf(*Before.Listed[*Number]);
          Before.Nodes[*Number].Elision =
              elisionFor(calleeAt(Address, Code), Kept.Size);
          keep(Each, Number, Kept);
        }
  }

  /// Numbered fields lie in their order, each at the next aligned offset.
  void addPlaces() {
    uint64_t End = 2 * Unit.Types.pointerSize();
    for (const auto &[Key, Each] : Places) {
      const auto &[Type, Size, Align] = Each.Storage;
      if (Size == 0)
        continue;
      uint64_t Offset = HasOffsets ? Key : alignTo(End, Align);
      if (!HasOffsets && Offset + Size > Promise.Offset)
        Offset = alignTo(std::max(End, Promise.Offset + Promise.Size), Align);
      End = Offset + Size;
      ObservedField &Field = Fields.add(Offset, Size, Each.Kind);
      for (unsigned Number : Each.Nodes)
        Field.Values.push_back(Before.describe(Number));
    }
  }

  PrintedSnapshot Before;
  const ListedFunction &After;
  PrintedUnit &Unit;
  unsigned Own;
  FieldTable Fields;
  StringMap<const ListedValue *> Definitions, Stores;
  StringMap<std::vector<const ListedValue *>> Alike;
  StringMap<std::vector<unsigned>> AlikeBefore;
  std::vector<const ListedValue *> Code, Addresses;
  std::optional<unsigned> PromiseNode;
  ObservedField Promise;
  std::map<uint64_t, Place> Places;
  bool HasOffsets = false;
  DenseSet<unsigned> TakenElisions;
  StringRef Unreadable;
};

} // namespace

Expected<ObservedFrame> readPrintedSplit(const ListedFunction &Before,
                                         const ListedFunction &After,
                                         PrintedUnit &Unit) {
  return Reader(Before, After, Unit).run();
}

} // namespace awaitlens
