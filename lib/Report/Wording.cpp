#include "Report/Wording.h"
#include "Report/ShortNames.h"
#include "Report/Terminal.h"
#include "Sizes/FrameParts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

namespace awaitlens {

std::string describeToolchain(const Toolchain &Tools) {
  return Tools.Compiler + " -std=" + Tools.Standard + " " + Tools.Optimization +
         " for " + Tools.Target;
}

std::string fullLabel(const Coroutine &Coro) {
  llvm::StringRef Parameters = Coro.FullName;
  if (Coro.Kind != CoroutineKind::Lambda ||
      !Parameters.consume_front(Coro.Name))
    return Coro.FullName.empty() ? Coro.Name : Coro.FullName;
  return Coro.label() + Coro.Instance.value_or("") + Parameters.str();
}

bool isEstimate(const Coroutine &Coro) {
  return Coro.Layout && Coro.Layout->Source == FrameSource::Estimate;
}

uint64_t frameSize(const Coroutine &Coro) {
  return Coro.Layout ? Coro.Layout->Size : 0;
}

std::string describeSize(const Coroutine &Coro) {
  if (!Coro.Layout)
    return "never instantiated";
  std::string Bytes = countOf(Coro.Layout->Size, "byte");
  return isEstimate(Coro) ? "about " + Bytes + " (estimate)" : Bytes;
}

std::string describeVariable(const Variable &Var, size_t Width) {
  auto Prefixed = [&](const std::string &Prefix) {
    return Prefix + shortenExpression(Var.Name, Width - Prefix.size());
  };
  switch (Var.Kind) {
  case VariableKind::Temporary:
    return Prefixed("temporary ");
  case VariableKind::Awaiter:
    return Var.OperandOf ? "awaiter of state " + std::to_string(*Var.OperandOf)
                         : Prefixed("awaiter ");
  case VariableKind::Inlined:
    return shortenExpression(Var.Name, Width / 2) + " inlined" +
           (Var.Callee ? " from " + shortenName(*Var.Callee, Width / 2) : "");
  default:
    return Var.Name.empty() ? "unnamed " + std::string(nameOf(Var.Kind))
                            : Prefixed("");
  }
}

std::string describeState(const State &Suspension, size_t Width) {
  std::string Kind(nameOf(Suspension.Kind));
  if (Suspension.Kind == StateKind::Initial ||
      Suspension.Kind == StateKind::Final)
    return Kind + " suspend";
  std::string Keyword = "co_" + Kind + " ";
  return Keyword +
         shortenExpression(Suspension.Awaited, Width - Keyword.size());
}

std::string describePlace(const Location &Where, const Coroutine &Coro) {
  if (Where.Line == 0)
    return "an unknown line";
  return (Where.File == Coro.Where.File ? "line " : Where.File + ":") +
         std::to_string(Where.Line);
}

std::string describeIds(std::vector<StateId> Ids) {
  llvm::sort(Ids);
  Ids.erase(llvm::unique(Ids), Ids.end());
  std::vector<std::string> Runs;
  for (size_t First = 0; First < Ids.size(); ++First) {
    size_t Last = First;
    while (Last + 1 < Ids.size() && Ids[Last + 1] == Ids[Last] + 1)
      ++Last;
    Runs.push_back(std::to_string(Ids[First]));
    if (Last > First + 1) {
      Runs.back() += "-" + std::to_string(Ids[Last]);
      First = Last;
    }
  }
  return llvm::join(Runs, ", ");
}

std::string describeStates(llvm::ArrayRef<StateId> Ids) {
  return (llvm::all_equal(Ids) ? "state " : "states ") + describeIds(Ids);
}

static std::string calleeName(const Slot &Place, const Coroutine &Coro) {
  const CoroutineCall *Call = embeddedCall(Coro, Place);
  return Call ? Call->Name : llvm::demangle(*Place.Callee);
}

std::string describeSlot(const Slot &Place, const Coroutine &Coro) {
  switch (Place.Kind) {
  case SlotKind::ResumeFn:
    return "resume function";
  case SlotKind::DestroyFn:
    return "destroy function";
  case SlotKind::Index:
    return "state index";
  case SlotKind::Data:
    return "data of unknown origin";
  case SlotKind::ElidedFrame:
    return "frame of " + (Place.Callee
                              ? shortenName(calleeName(Place, Coro), 40)
                              : "a callee");
  default:
    return std::string(nameOf(Place.Kind));
  }
}

std::string describeShare(const Share &Part, const Coroutine &Coro) {
  return Part.Occupant ? describeVariable(Coro.Variables[*Part.Occupant])
                       : describeSlot(Coro.Layout->Slots[Part.Place], Coro);
}

std::string describeObstacle(Obstacle Cause) {
  switch (Cause) {
  case Obstacle::Gcc:
    return "GCC elides no frame";
  case Obstacle::NotOptimised:
    return "the build is not optimised";
  case Obstacle::Indirect:
    return "the call is indirect";
  case Obstacle::OtherUnit:
    return "its body is in another unit";
  case Obstacle::NotInlined:
    return "the callee was not inlined";
  case Obstacle::HandleEscapes:
    return "the handle escapes";
  case Obstacle::DestroyNotSeen:
    return "its destruction is not seen on some path";
  case Obstacle::RareCall:
    return "Clang expects the call to be reached too rarely";
  case Obstacle::NotElidable:
    return "the task type lacks [[clang::coro_await_elidable]]";
  }
  llvm_unreachable("every obstacle has words");
}

std::string describeAllocation(llvm::ArrayRef<Obstacle> Causes) {
  return llvm::join(llvm::map_range(Causes, describeObstacle), ", and ");
}

std::string describeStack(const StackUse &Stack) {
  auto Part = [](std::optional<uint64_t> Bytes, const char *Function) {
    return (Bytes ? countOf(*Bytes, "byte") + " in the " : "no separate ") +
           Function;
  };
  return Part(Stack.Ramp, "ramp") + ", " +
         Part(Stack.Resume, "resume function") +
         (Stack.Dynamic ? ", and more at run time" : "");
}

std::string describeUnchecked(const UncheckedFunction &Subject) {
  return "'" + Subject.Function +
         "' was not fully checked, because its analysis ran out of steps";
}

} // namespace awaitlens
