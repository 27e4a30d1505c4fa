#include "Layout/Printed/Skipping.h"

#include "Layout/Reach.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace awaitlens {
namespace {

/// The passes before the inliner draw conclusions from all the uses of such a
/// function or variable, so `optnone` must hide none of them.
bool isJudgedByItsUses(const GlobalValue &Symbol) {
  if (const auto *Data = dyn_cast<GlobalVariable>(&Symbol))
    return !Data->isConstant() && Data->hasUniqueInitializer();
  return Symbol.hasLocalLinkage();
}

void addUsers(const Value &Used, FunctionSet &Found) {
  for (const User *Each : Used.users())
    if (const auto *Code = dyn_cast<Instruction>(Each))
      Found.insert(Code->getFunction());
    else if (!isa<GlobalValue>(Each))
      addUsers(*Each, Found);
}

/// They also try to run the initialisers of variables.
FunctionSet findEarlyInfluences(const Module &Own) {
  FunctionSet Found;
  for (const Function &Each : Own)
    if (Each.getSection() == ".text.startup")
      Found.insert(&Each);
  for (size_t Index = 0; Index < Found.size(); ++Index)
    addCallees(*Found[Index], Found);
  for (const GlobalValue &Each : Own.global_values())
    if (isJudgedByItsUses(Each))
      addUsers(Each, Found);
  return Found;
}

/// Of the function that the optimiser made it from.
StringRef stemOf(StringRef Symbol) { return Symbol.split('.').first; }

} // namespace

SkipPlan planSkipping(const Module &Own, ArrayRef<std::string> Wanted) {
  Reach Found = findReach(Own, Wanted);
  FunctionSet Early = findEarlyInfluences(Own);
  SkipPlan Plan;
  for (const Function &Each : Own) {
    if (Each.isDeclaration() || Found.Frames.contains(&Each))
      continue;
    Plan.ShapeNoFrame.insert(Each.getName());
    if (!Each.isDefinitionExact() && !Each.hasOptNone() &&
        !Each.isPresplitCoroutine() && !Found.Launches.contains(&Each) &&
        !Early.contains(&Each))
      Plan.Skipped.insert(Each.getName());
  }
  return Plan;
}

bool skippedTooMuch(const SkipPlan &Plan, const TaggedListing &Tagged,
                    ArrayRef<StringRef> Printed) {
  StringMap<std::vector<std::string>> Callees;
  for (StringRef Text : Printed)
    while (std::optional<ListedFunction> Next = takeFunction(Text))
      if (!Plan.Skipped.contains(Next->Symbol))
        for (const ListedBlock &Block : Next->Blocks)
          for (const ListedValue &Each : Block.Values)
            if (StringRef Callee = Each.callee(); !Callee.empty())
              Callees[stemOf(Next->Symbol)].push_back(
                  unescaped(stemOf(Callee)));

  SetVector<StringRef> Reached;
  for (StringRef Symbol : Tagged.Coroutines.keys())
    if (!Plan.ShapeNoFrame.contains(Symbol))
      Reached.insert(stemOf(Symbol));
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    if (Plan.Skipped.contains(Reached[Index]))
      return true;
    if (auto Found = Callees.find(Reached[Index]); Found != Callees.end())
      Reached.insert_range(Found->second);
  }
  return false;
}

} // namespace awaitlens
