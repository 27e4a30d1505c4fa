// A lazy task is not handed to a function to be forgotten. If no trace of it is
// left after the call, it went into the call's own task, or else to a
// scheduler, by a way that is not followed.
#include "Flow/Transfer.h"

namespace awaitlens::flow {

Pointers tasksGiven(const Walk &In) {
  Pointers Handles;
  for (Value Input : In.event().Inputs)
    for (const Pointers &Given :
         {In.Values[Input], In.Now.load(In.Values[Input])})
      if (Given.has(Concern::Handle))
        Handles.add(Given.only(std::mem_fn(&Pointer::isHandle)));
  return Handles;
}

void noteDropped(Walk &In, const Pointers &Tasks) {
  Pointers All = Pointers::unite({Tasks, needsOf(In.Now, Tasks)});
  for (const auto &[Which, Doubts] : familyOf(In.Now, Tasks))
    In.Dropped.insert(Which);
  passOn(In, {Op::Discard}, All.only([](const Pointer &Each) {
    return Each.Target.Kind == Root::Argument;
  }));
}

Pointers findLost(const Walk &In, const Pointers &Given,
                  const Pointers &Returned) {
  std::vector<std::pair<Place, Doubt>> Kept = familyOf(In.Now, Returned);
  return Given.only([&](const Pointer &Each) {
    return !In.Dropped.contains(Each.Target) &&
           keepersOf(In.Now, Each.Target).empty() &&
           !llvm::is_contained(llvm::make_first_range(Kept), Each.Target);
  });
}

} // namespace awaitlens::flow
