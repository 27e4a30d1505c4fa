#include "Flow/Program.h"
#include "Flow/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace awaitlens::flow {

const Program::Entry *Program::analysed(Name Key) {
  // Keeps a long chain of calls from overflowing our own stack.
  constexpr size_t DeepestChain = 200;
  auto [Position, Added] = Entries.try_emplace(Key);
  Entry &Found = Position->second;
  if (Added && Lower)
    Found.Body = Lower(Key);
  if (Found.Result)
    return &Found;
  if (!Found.Body || InProgress.size() >= DeepestChain ||
      llvm::is_contained(InProgress, Key))
    return nullptr;
  InProgress.push_back(Key);
  Found.Result = Interpreter(*this, *Found.Body).run();
  InProgress.pop_back();
  return &Found;
}

} // namespace awaitlens::flow
