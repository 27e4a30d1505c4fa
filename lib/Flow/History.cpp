#include "Flow/History.h"
#include "Flow/Budget.h"

namespace awaitlens::flow {

HistoryId History::add(HistoryId Before, Moment What, Site Where, Name Label) {
  if (const Entry &Last = Entries[size_t(Before)];
      Before != HistoryId::None && Last.What == What) {
    if (Last.Where == Where && Last.Label == Label)
      return Before;
    Before = Last.Before;
  }
  ++StepsTaken;
  Entries.push_back({Before, What, Label, Where});
  return HistoryId(Entries.size() - 1);
}

Story History::tell(HistoryId Id) const {
  Story Told;
  unsigned Seen = 0;
  for (; Id != HistoryId::None; Id = Entries[size_t(Id)].Before) {
    ++StepsTaken;
    const Entry &Each = Entries[size_t(Id)];
    unsigned Bit = 1U << unsigned(Each.What);
    if (std::exchange(Seen, Seen | Bit) & Bit)
      continue;
    switch (Each.What) {
    case Moment::Borrowed:
      Told.Borrowed = Each.Where;
      break;
    case Moment::Suspended:
      Told.Suspended = Each.Where;
      break;
    case Moment::Used:
      Told.Used = Each.Where;
      break;
    case Moment::Died:
      Told.Died = Each.Where;
      break;
    case Moment::Lent:
      Told.Defined = Each.Where;
      Told.Coroutine = Each.Label;
      break;
    case Moment::Changed:
      Told.Operation = Each.Label;
      break;
    }
  }
  return Told;
}

} // namespace awaitlens::flow
