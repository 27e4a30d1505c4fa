#include "Checks/Rules.h"

namespace awaitlens {

using namespace flow;

std::vector<Finding> checkLocks(const CheckedFunction &In) {
  constexpr size_t MostNotes = 4;
  std::map<std::tuple<Site, Place, bool>, Finding> ByLock;
  for (const Observation &Seen : In.Flow.Observations) {
    if (Seen.What != Observation::Kind::Locked)
      continue;
    const Pointer &Lock = Seen.pointer();
    std::string Name = quoted(In.nameOf(Lock.Target));
    auto [Entry, IsFirst] =
        ByLock.try_emplace({Seen.Told.Borrowed, Lock.Target, any(Lock.Doubts)});
    Finding &Found = Entry->second;
    if (!IsFirst) {
      if (Found.Notes.size() < MostNotes)
        In.note(Found, NoteRole::Suspension, In.site(Seen.At),
                "it is still locked at this suspension");
      continue;
    }
    Found = In.start(Rule::LockAcrossSuspend, In.site(Seen.At), Lock,
                     Name + " is locked while the coroutine is suspended");
    In.note(Found, NoteRole::Borrow, Seen.Told.Borrowed,
            Name + " is locked here");
    Found.Advice = "unlock before the suspension, or use an async mutex";
  }
  std::vector<Finding> Findings;
  Findings.reserve(ByLock.size());
  for (auto &[Key, Found] : ByLock)
    Findings.push_back(std::move(Found));
  return Findings;
}

} // namespace awaitlens
