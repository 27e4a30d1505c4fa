#include "Layout/Reach.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// In instructions. It trades time spent in vain against time lost in a
/// second run, and changes no result.
constexpr unsigned SmallClosure = 400, Unlimited = UINT_MAX;
/// So much more is worth optimising, to rule out a second run.
constexpr double WorthCertainty = 1.4;
/// In instructions: so small that it is inlined however often it is called.
constexpr unsigned AlwaysInlined = 16;

std::vector<const Function *> usersOf(const Function &Used) {
  std::vector<const Function *> Users;
  for (const User *Each : Used.users())
    if (const auto *Code = dyn_cast<Instruction>(Each);
        Code && Code->getFunction() != &Used)
      Users.push_back(Code->getFunction());
  return Users;
}

class Closure {
public:
  /// Of the functions that are only referred to, it takes those that add at
  /// most so many instructions.
  Closure(FunctionSet &Found, unsigned MostForPointer)
      : Found(Found), MostForPointer(MostForPointer) {}

  void grow() {
    while (Next < Found.size()) {
      for (; Next < Found.size(); ++Next) {
        addCallees(*Found[Next], Found);
        addUsersIfLocal(*Found[Next]);
        for (const Instruction &Each : instructions(*Found[Next]))
          noteConstants(Each);
      }
      for (; NextConstant < Constants.size(); ++NextConstant) {
        const Constant *Current = Constants[NextConstant];
        if (const auto *Target = dyn_cast<Function>(Current))
          addIfSmall(*Target);
        else
          noteConstants(*Current);
      }
    }
  }

private:
  void noteConstants(const User &Referrer) {
    for (const Value *Operand : Referrer.operands())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Constants.insert(cast<Constant>(Operand));
  }

  /// The last call of a function with internal linkage is inlined more readily.
  /// Its users' users matter too, since inlining copies the calls to them.
  void addUsersIfLocal(const Function &Used) {
    if (!Used.hasLocalLinkage())
      return;
    FunctionSet Users;
    Users.insert_range(usersOf(Used));
    if (Users.size() > 1 && Used.getInstructionCount() > AlwaysInlined)
      for (size_t Index = 0; Index < Users.size(); ++Index)
        if (Users[Index]->isDiscardableIfUnused())
          Users.insert_range(usersOf(*Users[Index]));
    Found.insert_range(Users);
  }

  /// A call through a pointer to it may yet become a direct one.
  void addIfSmall(const Function &Target) {
    if (Target.isDeclaration())
      return;
    FunctionSet Added;
    Added.insert(&Target);
    unsigned Size = 0;
    for (size_t Index = 0; MostForPointer != Unlimited && Index < Added.size();
         ++Index) {
      if (Found.contains(Added[Index]))
        continue;
      Size += Added[Index]->getInstructionCount();
      if (Size > MostForPointer)
        return;
      addCallees(*Added[Index], Added);
    }
    Found.insert(&Target);
  }

  FunctionSet &Found;
  unsigned MostForPointer;
  size_t Next = 0;
  SetVector<const Constant *> Constants;
  size_t NextConstant = 0;
};

/// Whether Caller may pass on the task that Callee gives it.
bool returnsAlike(const Function &Caller, const Function &Callee) {
  if (Callee.hasStructRetAttr())
    return Caller.hasStructRetAttr() &&
           Caller.getParamStructRetType(0) == Callee.getParamStructRetType(0);
  return !Callee.getReturnType()->isVoidTy() &&
         Caller.getReturnType() == Callee.getReturnType();
}

uint64_t instructionsIn(const FunctionSet &Functions) {
  uint64_t Count = 0;
  for (const Function *Each : Functions)
    Count += Each->getInstructionCount();
  return Count;
}

} // namespace

void addCallees(const Function &Caller, FunctionSet &Found) {
  for (const Instruction &Each : instructions(Caller))
    if (const auto *Call = dyn_cast<CallBase>(&Each))
      // An intrinsic calls await_suspend through one of its arguments.
      for (const Value *Operand : Call->operands())
        if (const auto *Callee = dyn_cast<Function>(Operand);
            Callee && !Callee->isDeclaration() &&
            (Callee == Call->getCalledOperand() || isa<IntrinsicInst>(Call)))
          Found.insert(Callee);
}

Reach findReach(const Module &Code, ArrayRef<std::string> Wanted) {
  FunctionSet Sources;
  for (const std::string &Symbol : Wanted)
    if (const Function *Coroutine = Code.getFunction(Symbol))
      Sources.insert(Coroutine);

  Reach Found{Sources, Sources};
  Closure(Found.Frames, Unlimited).grow();
  Closure Growing(Found.Launches, SmallClosure);
  Growing.grow();
  if (instructionsIn(Found.Frames) >
      WorthCertainty * instructionsIn(Found.Launches))
    Found.Frames = Found.Launches;
  Found.Launches.insert_range(Found.Frames);
  for (size_t Index = 0; Index < Sources.size(); ++Index)
    for (const Function *Caller : usersOf(*Sources[Index])) {
      Found.Launches.insert(Caller);
      if (returnsAlike(*Caller, *Sources[Index]))
        Sources.insert(Caller);
    }
  Growing.grow();
  return Found;
}

} // namespace awaitlens
