// The reasons for which one variable is stored.
#ifndef AWAITLENS_LAYOUT_REASONS_H
#define AWAITLENS_LAYOUT_REASONS_H

#include "Layout/ExplainFrame.h"

namespace awaitlens {

bool isLiveAt(const State &Suspended, VariableId Id);

/// The suspensions at which a variable is in scope.
struct Presence {
  std::vector<std::pair<StateId, const LiveVariable *>> Live;
  std::vector<StateId> Dead;

  /// Both kinds, in order.
  std::vector<StateId> states() const;
};

/// One for each variable. Awaits that never suspend are left out.
std::vector<Presence> findPresence(const Coroutine &Owner);

/// Never empty; the main reason comes first.
std::vector<StoreReason> reasonsFor(VariableId Stored, const Coroutine &Owner,
                                    const Presence &InScope,
                                    const Placement &Placed);

} // namespace awaitlens

#endif
