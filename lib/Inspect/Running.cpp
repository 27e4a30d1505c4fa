// A running frame looks as it did when it last waited. It is found by unwinding
// each thread to the coroutines' functions, and asking what those point to.
#include "Inspect/Stages.h"
#include "Report/Terminal.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"

using namespace llvm;
using dwarf::UnwindLocation;

namespace awaitlens::inspect {
namespace {

struct CodeRange : Range {
  const CoroutineCode *Of = nullptr;
  bool IsRamp = false;
};

struct UnwindEntry : Range {
  const dwarf::FDE *Entry = nullptr;
};

/// One call on a thread's stack.
struct Call {
  uint64_t Code = 0;
  /// The registers that it saved for its own use, and then its part of the
  /// stack.
  std::vector<uint64_t> Values;
};

class Unwinder {
public:
  explicit Unwinder(const ProgramCode &Program) : Program(Program) {}

  /// Gives whether it came to the outermost call.
  bool unwind(const ThreadStack &Stack, std::vector<Call> &Calls) {
    auto Load = [&](uint64_t Address) {
      return Stack.contains(Address)
                 ? Stack.Words[(Address - Stack.Begin) / WordSize]
                 : 0;
    };
    for (Registers Now = Stack.Values; Now[ProgramCounter];) {
      bool IsInnermost = Calls.empty();
      // A return address may lie past the end of its function.
      Call &Made = Calls.emplace_back(Now[ProgramCounter] - !IsInnermost);
      std::optional<dwarf::UnwindRow> Row = rowAt(Made.Code);
      if (!Row)
        return false;
      UnwindLocation Rule = Row->getCFAValue();
      // A stub that jumps to another module has only its return address.
      if (IsInnermost && Rule.getLocation() == UnwindLocation::DWARFExpr)
        Rule =
            UnwindLocation::createIsRegisterPlusOffset(StackPointer, WordSize);
      if (Rule.getLocation() != UnwindLocation::RegPlusOffset ||
          Rule.getRegister() >= Now.size())
        return false;
      uint64_t Base = Now[Rule.getRegister()] + Rule.getOffset();
      if (Base <= Now[StackPointer] || Base > Stack.End)
        return false;
      Registers Before = Now;
      Before[ProgramCounter] = 0;
      Before[StackPointer] = Base;
      uint64_t Saved = Base;
      for (unsigned Id = 0; Id < Now.size(); ++Id)
        if (auto Kept = Row->getRegisterLocations().getRegisterLocation(Id);
            Kept && Kept->getLocation() == UnwindLocation::CFAPlusOffset) {
          Before[Id] = Load(Base + Kept->getOffset());
          Saved = std::min(Saved, Base + Kept->getOffset());
          Made.Values.push_back(Now[Id]);
        }
      if (IsInnermost)
        append_range(Made.Values, Now);
      for (uint64_t At = Saved;
           At > (IsInnermost ? Stack.Begin : Now[StackPointer]);)
        Made.Values.push_back(Load(At -= WordSize));
      Now = Before;
    }
    return true;
  }

private:
  struct Table {
    std::unique_ptr<DWARFContext> Debug;
    std::vector<UnwindEntry> Entries;
  };

  const Table &tableOf(const Module &In) {
    Table &Own = Tables[&In];
    if (Own.Debug)
      return Own;
    Own.Debug = DWARFContext::create(
        *In.Object, DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
        consumeError, consumeError);
    if (auto All = expectedToOptional(Own.Debug->getEHFrame()))
      for (const dwarf::FrameEntry &Each : (*All)->entries())
        if (const auto *Entry = dyn_cast<dwarf::FDE>(&Each)) {
          uint64_t Begin = In.Bias + Entry->getInitialLocation();
          Own.Entries.push_back(
              {{Begin, Begin + Entry->getAddressRange()}, Entry});
        }
    std::ranges::sort(Own.Entries, {}, &Range::Begin);
    return Own;
  }

  std::optional<dwarf::UnwindRow> rowAt(uint64_t Code) {
    const Module *In = rangeAt(Program.Modules, Code);
    const UnwindEntry *Function =
        In ? rangeAt(tableOf(*In).Entries, Code) : nullptr;
    std::optional<dwarf::UnwindRow> Last;
    if (Function)
      if (auto Rows = expectedToOptional(createUnwindTable(Function->Entry)))
        for (const dwarf::UnwindRow &Each : *Rows)
          if (Each.hasAddress() && In->Bias + Each.getAddress() <= Code)
            Last = Each;
    return Last;
  }

  const ProgramCode &Program;
  std::map<const Module *, Table> Tables;
};

std::vector<CodeRange> codeRanges(const ProgramCode &Program) {
  std::vector<CodeRange> All;
  for (const CoroutineCode &Each : Program.Coroutines) {
    if (Each.Ramp.size())
      All.push_back({Each.Ramp, &Each, true});
    for (const Range &Part : Each.Parts)
      All.push_back({Part, &Each});
  }
  std::ranges::sort(All, {}, &Range::Begin);
  return All;
}

/// Taken has the frames of the calls inside this one.
void markFrameOf(const Call &Made, const CodeRange &In, Frames &Found,
                 std::vector<FrameId> &Taken) {
  for (uint64_t Value : Made.Values) {
    FrameId Id = Found.frameAt(Value);
    if (Id == NoFrame || Found.All[Id].Address != Value ||
        Found.codeOf(Found.All[Id]).Symbol != In.Of->Symbol)
      continue;
    // A ramp may call the function that resumes its frame.
    if (is_contained(Taken, Id) && !In.IsRamp)
      continue;
    Found.All[Id].IsRunning = true;
    return Taken.push_back(Id);
  }
}

} // namespace

void findRunning(ScannedMemory &Scanned, std::vector<std::string> &Notes) {
  std::vector<CodeRange> Ranges = codeRanges(Scanned.Found.Program);
  auto IsCode = [&](uint64_t Word) { return rangeAt(Ranges, Word); };
  Unwinder Walker(Scanned.Found.Program);
  size_t Lost = 0;
  for (const ThreadStack &Stack : Scanned.Stacks) {
    // Reading the unwind tables takes a while.
    if (!IsCode(Stack.Values[ProgramCounter]) && none_of(Stack.Words, IsCode))
      continue;
    std::vector<Call> Calls;
    Lost += !Walker.unwind(Stack, Calls);
    std::vector<FrameId> Taken;
    for (const Call &Each : Calls)
      if (const CodeRange *In = IsCode(Each.Code))
        markFrameOf(Each, *In, Scanned.Found, Taken);
  }
  if (Lost)
    Notes.push_back(countOf(Lost, "thread") +
                    " could not be unwound, so a frame that runs there may be "
                    "shown at its last await");
}

} // namespace awaitlens::inspect
