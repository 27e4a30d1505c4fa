// From analysed functions to the coroutines and launches of a result.
#ifndef AWAITLENS_EXTRACT_COROUTINES_H
#define AWAITLENS_EXTRACT_COROUTINES_H

#include "Extract/LambdaLabels.h"
#include "Extract/Lower.h"
#include "Flow/Program.h"

namespace awaitlens {

class CoroutineDescriber {
public:
  /// Sources gains an entry whenever World lowers a function.
  CoroutineDescriber(UnitIndex &Unit, flow::Program &World,
                     std::map<flow::Name, FunctionSource> &Sources)
      : Unit(Unit), World(World), Sources(Sources) {}

  ExtractedCoroutine describe(const clang::FunctionDecl &Definition);
  /// The coroutines that an ordinary function starts and does not return.
  std::vector<Launch> launchesIn(const clang::FunctionDecl &Definition);
  /// Where indirect calls, and other units' calls of ordinary functions, lead.
  std::vector<Route> routes();

private:
  Coroutine heading(const clang::FunctionDecl &Definition);
  std::vector<CoroutineCall> resolve(const TaskCall &Call, unsigned Depth = 0);
  std::vector<CoroutineCall> callsOf(const clang::FunctionDecl &Caller,
                                     const FunctionSource &Source,
                                     const flow::Analysis &Flow,
                                     llvm::ArrayRef<StateId> StateOf);

  UnitIndex &Unit;
  flow::Program &World;
  std::map<flow::Name, FunctionSource> &Sources;
  LambdaLabels Lambdas{Unit.Words};
};

} // namespace awaitlens

#endif
