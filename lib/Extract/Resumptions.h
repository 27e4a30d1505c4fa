// Callbacks of an awaiter that resume its coroutine more than once.
#ifndef AWAITLENS_EXTRACT_RESUMPTIONS_H
#define AWAITLENS_EXTRACT_RESUMPTIONS_H

#include "Extract/UnitIndex.h"

namespace awaitlens {

/// For each closure in await_suspend in which a resumption of the handle is
/// followed by another, with no condition in between.
std::vector<flow::Habit>
findSecondResumptions(const clang::FunctionDecl &Suspend, UnitIndex &Unit);

} // namespace awaitlens

#endif
