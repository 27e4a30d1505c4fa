#include "Inspect/Snapshot.h"
#include <cmath>
#include <map>

namespace awaitlens::inspect {

std::vector<CountChange> compareSnapshots(const Snapshot &Old,
                                          const Snapshot &New) {
  using Key = std::tuple<std::string, std::string, FrameStatus,
                         std::optional<Location>>;
  std::map<Key, CountChange> ByPlace;
  for (const Snapshot *Side : {&Old, &New})
    for (const CoroutineCount &Coro : Side->Coroutines) {
      auto Add = [&](FrameStatus Status, const std::optional<Location> &Where,
                     uint64_t Count) {
        if (Count == 0 || Coro.Count == 0)
          return;
        CountChange &Change =
            ByPlace
                .try_emplace({Coro.Name, Coro.Symbol, Status, Where},
                             CountChange{Coro.Name, Status, Where})
                .first->second;
        // If only some are elided, each place gets its share of the bytes.
        int64_t Bytes = std::llround(static_cast<double>(Coro.Bytes) /
                                     static_cast<double>(Coro.Count) *
                                     static_cast<double>(Count));
        (Side == &Old ? Change.Before : Change.After) += Count;
        Change.Bytes += Side == &Old ? -Bytes : Bytes;
      };
      for (const StateCount &Each : Coro.States)
        Add(FrameStatus::Suspended, Each.Where, Each.Count);
      if (Coro.States.empty())
        Add(FrameStatus::Suspended, std::nullopt, Coro.Suspended);
      Add(FrameStatus::Running, std::nullopt, Coro.Running);
      Add(FrameStatus::Finished, std::nullopt, Coro.Finished);
    }
  std::vector<CountChange> Changes;
  for (auto &[Place, Change] : ByPlace)
    if (Change.Before != Change.After)
      Changes.push_back(std::move(Change));
  std::ranges::stable_sort(
      Changes, std::greater(), [](const CountChange &Each) {
        return std::pair(Each.Bytes,
                         static_cast<int64_t>(Each.After - Each.Before));
      });
  return Changes;
}

} // namespace awaitlens::inspect
