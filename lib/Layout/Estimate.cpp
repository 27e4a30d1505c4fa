#include "Layout/Estimate.h"

#include "Layout/Reasons.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace awaitlens {
namespace {

/// Variables that take turns in one slot.
struct Group {
  Slot Shared;
  uint64_t Align = 1;
  llvm::BitVector Busy;
};

/// Whether it is likely to stay an object when small ones become registers.
bool staysInMemory(const Variable &Each, uint64_t PointerSize) {
  return Each.HasDestructor || Each.Size > 2 * PointerSize ||
         Each.Kind == VariableKind::Awaiter;
}

bool isStored(const Variable &Each, const Presence &InScope,
              uint64_t PointerSize, LayoutStyle Style) {
  if (!InScope.Live.empty())
    return true;
  if (Style == LayoutStyle::Gcc)
    return Each.Kind != VariableKind::Temporary || Each.OperandOf;
  if (Style == LayoutStyle::ClangUnoptimised)
    return staysInMemory(Each, PointerSize);
  return !InScope.Dead.empty() && staysInMemory(Each, PointerSize);
}

std::vector<Group> groupVariables(const Coroutine &Owner, uint64_t PointerSize,
                                  LayoutStyle Style) {
  std::vector<Presence> InScope = findPresence(Owner);
  std::vector<const Variable *> Stored;
  for (const Variable &Each : Owner.Variables)
    if (Each.Size != 0 && isStored(Each, InScope[Each.Id], PointerSize, Style))
      Stored.push_back(&Each);
  llvm::stable_sort(Stored, [](const Variable *Left, const Variable *Right) {
    return Left->Size > Right->Size;
  });
  std::vector<Group> Groups;
  for (const Variable *Each : Stored) {
    bool Shares = Style == LayoutStyle::ClangOptimised && !Each->IsArgument &&
                  staysInMemory(*Each, PointerSize);
    llvm::BitVector Busy(Owner.States.size(), !Shares);
    for (StateId Suspended : InScope[Each->Id].states())
      Busy.set(Suspended);
    auto Free = llvm::find_if(Groups, [&](const Group &Other) {
      return Other.Align >= Each->Align && !Other.Busy.anyCommon(Busy);
    });
    Group &Chosen =
        Free != Groups.end()
            ? *Free
            : Groups.emplace_back(Group{{0, Each->Size}, Each->Align, Busy});
    Chosen.Busy |= Busy;
    Chosen.Shared.Occupants.push_back(Each->Id);
    Chosen.Shared.HoldsPointer |= Each->HoldsPointer;
  }
  return Groups;
}

void append(Frame &Layout, Slot Added, uint64_t Align) {
  Align = std::max<uint64_t>(Align, 1);
  Added.Offset = llvm::alignTo(Layout.Size, Align);
  Layout.Size = Added.Offset + Added.Size;
  Layout.Align = std::max(Layout.Align, Align);
  if (Added.Size != 0)
    Layout.Slots.push_back(std::move(Added));
}

} // namespace

Frame estimateFrame(const Coroutine &Owner, uint64_t PointerSize,
                    LayoutStyle Style, std::string Reason) {
  Placement Placed;
  Frame &Layout = Placed.Layout;
  Layout.EstimateReason = std::move(Reason);
  append(Layout, {0, PointerSize, SlotKind::ResumeFn, {}, true}, PointerSize);
  append(Layout, {0, PointerSize, SlotKind::DestroyFn, {}, true}, PointerSize);
  append(Layout, {0, Owner.PromiseSize, SlotKind::Promise}, Owner.PromiseAlign);

  std::vector<Group> Groups = groupVariables(Owner, PointerSize, Style);
  uint64_t IndexSize =
      Style == LayoutStyle::Gcc || Owner.States.size() > 256 ? 2 : 1;
  Groups.push_back({{0, IndexSize, SlotKind::Index}, IndexSize});
  llvm::stable_sort(Groups, [](const Group &Left, const Group &Right) {
    return Left.Align > Right.Align;
  });
  for (Group &Each : Groups)
    append(Layout, std::move(Each.Shared), Each.Align);
  Layout.Size = llvm::alignTo(Layout.Size, Layout.Align);
  return explainFrame(Owner, std::move(Placed));
}

} // namespace awaitlens
