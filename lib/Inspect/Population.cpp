#include "Inspect/Population.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace awaitlens::inspect {

static bool agrees(const Coroutine &Coro, const CoroutineCount &Counted) {
  auto HasSize = [&](const Coroutine &Each) {
    return Each.Layout && Each.Layout->Size == Counted.FrameSize;
  };
  return (HasSize(Coro) || any_of(Coro.Variants, HasSize)) &&
         !Coro.States.empty() &&
         all_of(Counted.States, [&](const StateCount &Each) {
           return Each.Id < Coro.States.size() &&
                  Coro.States[Each.Id].Where == Each.Where;
         });
}

Expected<Population> populate(const Result &Analysed, const Snapshot &Taken) {
  std::map<std::pair<StringRef, StringRef>, CoroutineId> Ids;
  for (auto [Id, Each] : enumerate(Analysed.Coroutines))
    Ids.try_emplace({Each.Symbol, Each.Where.File}, Id);
  std::map<CoroutineId, CountedCoroutine> ById;
  for (const CoroutineCount &Each : Taken.Coroutines) {
    auto Found =
        Each.Where ? Ids.find({Each.Symbol, Each.Where->File}) : Ids.end();
    if (Found == Ids.end())
      continue;
    const Coroutine &Coro = Analysed.Coroutines[Found->second];
    if (!agrees(Coro, Each))
      return createStringError("the snapshot does not match the analysis: '" +
                               Each.Name + "' has other lines or another size");
    CountedCoroutine &Sum = ById[Found->second];
    Sum.Id = Found->second;
    Sum.Count += Each.Count;
    Sum.Bytes += Each.Bytes;
    Sum.Waste += Each.Waste;
    Sum.Leaked += Each.Leaked;
    Sum.Waiting.resize(Coro.States.size());
    Sum.Waiting.back() += Each.Finished;
    for (const StateCount &At : Each.States)
      Sum.Waiting[At.Id] += At.Count;
  }
  if (ById.empty() && Taken.Count)
    return createStringError("the snapshot does not match the analysis: it has "
                             "none of the analysed coroutines");
  Population Made{Taken.Count, Taken.Bytes, Taken.Waste};
  append_range(Made.Coroutines, make_second_range(ById));
  std::ranges::stable_sort(Made.Coroutines, std::greater(),
                           &CountedCoroutine::Bytes);
  return Made;
}

} // namespace awaitlens::inspect
