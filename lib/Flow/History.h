// How a pointer came to be, for the diagnostic. No verdict depends on it.
#ifndef AWAITLENS_FLOW_HISTORY_H
#define AWAITLENS_FLOW_HISTORY_H

#include "Flow/Symbols.h"
#include <deque>

namespace awaitlens::flow {

struct Story {
  Site Borrowed;
  /// The last suspension that it was held across.
  Site Suspended;
  /// Where a task uses or changes the target. Otherwise: where it was stored.
  Site Used;
  Site Died;
  /// The coroutine that needs it.
  Site Defined;
  Name Coroutine = Name::None;
  /// What changes or ends the target, such as "push_back".
  Name Operation = Name::None;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Borrowed, Self.Suspended, Self.Used, Self.Died, Self.Defined,
          Self.Coroutine, Self.Operation);
  }
};

enum class Moment : uint8_t { Borrowed, Suspended, Used, Died, Lent, Changed };
enum class HistoryId : uint32_t { None };

/// Stories share their beginnings, so a pointer carries only a number.
class History {
public:
  /// Lent names the coroutine, and Changed the operation.
  HistoryId add(HistoryId Before, Moment What, Site Where,
                Name Label = Name::None);
  HistoryId begin(Site Borrowed) {
    return add(HistoryId::None, Moment::Borrowed, Borrowed);
  }
  /// With the latest of each kind of moment.
  Story tell(HistoryId Id) const;

private:
  struct Entry {
    HistoryId Before = HistoryId::None;
    Moment What = Moment::Borrowed;
    Name Label = Name::None;
    Site Where;
  };
  std::deque<Entry> Entries{1};
};

} // namespace awaitlens::flow

#endif
