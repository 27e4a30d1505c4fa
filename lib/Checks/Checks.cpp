#include "Checks/Checks.h"

#include "Checks/Rules.h"
#include "Flow/Liveness.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens {

std::vector<Finding> checkFunction(const flow::Function &Body,
                                   const flow::Analysis &Flow,
                                   const flow::Symbols &Names) {
  CheckedFunction In{Body, Flow, Names};
  std::vector<Finding> Findings = checkLocks(In);
  for (const flow::Observation &Seen : Flow.Observations)
    for (auto *Check :
         {checkUnstableBorrow, checkDanglingCapture, checkEscapingBorrow,
          checkDanglingArgument, checkThreadLocal, checkHandoff})
      if (std::optional<Finding> Found = Check(In, Seen)) {
        Findings.push_back(std::move(*Found));
        break;
      }
  if (Body.is(flow::Function::Coroutine)) {
    std::vector<State> States = flow::computeStates(Body, Flow, Names);
    llvm::append_range(Findings, checkThreadBound(In, States));
    llvm::append_range(Findings, checkSelfReferences(In, States));
  }

  // Of the stories of one bug, the first that is proven stays.
  auto Key = [](const Finding &Each) {
    return std::tie(Each.Where, Each.Kind, Each.Subject);
  };
  std::ranges::stable_sort(Findings, {}, &Finding::Strict);
  std::ranges::stable_sort(Findings, {}, Key);
  Findings.erase(std::ranges::unique(Findings, {}, Key).begin(),
                 Findings.end());
  for (Finding &Each : Findings)
    if (Each.Function == Names.text(Body.Label))
      Each.Signature = signatureOf(Body, Names);
  return Findings;
}

std::vector<UncheckedFunction> findUnchecked(const flow::Program &World) {
  std::vector<UncheckedFunction> Found;
  for (const flow::Program::Entry &Each :
       llvm::make_second_range(World.Entries))
    if (Each.Result && Each.Result->GaveUp)
      Found.push_back({World.Names.location(Each.Body->Where),
                       World.Names.text(Each.Body->Label)});
  return Found;
}

} // namespace awaitlens
