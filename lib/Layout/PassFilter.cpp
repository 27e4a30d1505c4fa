#include "Layout/PassFilter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ValueMap.h"

using namespace llvm;

namespace awaitlens {
namespace {

using Constants = SetVector<const Constant *>;

/// Adds all that the members refer to, and so on.
void addReferenced(Constants &Found) {
  auto AddOperands = [&](const User &Referrer) {
    for (const Value *Operand : Referrer.operands())
      if (isa_and_nonnull<Constant>(Operand) && !isa<ConstantData>(Operand))
        Found.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const Constant *Current = Found[Next];
    AddOperands(*Current);
    if (const auto *Code = dyn_cast<Function>(Current))
      for_each(instructions(*Code), AddOperands);
  }
}

void addUsers(const Constant &Used, Constants &Found) {
  for (const User *Each : Used.users())
    if (const auto *Code = dyn_cast<Instruction>(Each))
      Found.insert(Code->getFunction());
    else if (const auto *Holder = dyn_cast<Constant>(Each))
      Found.insert(Holder);
}

/// What becomes of a symbol with internal linkage depends on all its users:
/// its last call is inlined more readily, and constant arguments move into it.
/// Its users' users matter too, since inlining copies the uses to them.
void addUsersOfLocals(Constants &Found) {
  Constants Users;
  for (const Constant *Each : Found) {
    const auto *Symbol = dyn_cast<GlobalValue>(Each);
    const auto *Data = dyn_cast<GlobalVariable>(Each);
    if (Symbol && Symbol->hasLocalLinkage() && !(Data && Data->isConstant()))
      addUsers(*Symbol, Users);
  }
  for (size_t Next = 0; Next < Users.size(); ++Next)
    addUsers(*Users[Next], Users);
  Found.insert_range(Users);
}

struct ForgetReplaced : ValueMapConfig<const Function *> {
  enum { FollowRAUW = false };
};

} // namespace

struct PassFilter::Progress {
  /// A function that a pass creates later is not in here.
  ValueMap<const Function *, bool, ForgetReplaced> Skipped;
  bool Finished = false;
};

PassFilter::PassFilter(Module &Unoptimised, ArrayRef<std::string> Wanted)
    : State(std::make_unique<Progress>()) {
  Constants Needed;
  for (const std::string &Symbol : Wanted)
    if (const Function *Coroutine = Unoptimised.getFunction(Symbol)) {
      Needed.insert(Coroutine);
      addUsers(*Coroutine, Needed);
    }
  addReferenced(Needed);
  addUsersOfLocals(Needed);
  addReferenced(Needed);
  for (Function &Each : Unoptimised)
    if (!Each.isDeclaration() && !Needed.contains(&Each))
      State->Skipped[&Each] = true;
}

PassFilter::~PassFilter() = default;

bool PassFilter::matters(const Function &Function) const {
  return State->Skipped.count(&Function) == 0;
}

void PassFilter::install(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [this](StringRef, const Any &Code) {
        if (State->Finished)
          return false;
        if (const auto *Single = any_cast<const Function *>(&Code))
          return matters(**Single);
        if (const auto *Cycle = any_cast<const LazyCallGraph::SCC *>(&Code))
          return any_of(**Cycle, [&](const LazyCallGraph::Node &Each) {
            return matters(Each.getFunction());
          });
        return true;
      });
  Callbacks.registerAfterPassCallback(
      [this](StringRef Pass, const Any &, const PreservedAnalyses &) {
        State->Finished |= Pass == "CoroCleanupPass";
      });
}

} // namespace awaitlens
