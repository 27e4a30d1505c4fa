// The words that the views of a coroutine share.
#ifndef AWAITLENS_REPORT_WORDING_H
#define AWAITLENS_REPORT_WORDING_H

#include "Model/Result.h"
#include "llvm/ADT/ArrayRef.h"

namespace awaitlens {

/// "clang 22.1.8 -O2 for x86_64-pc-linux-gnu"
std::string describeToolchain(const Toolchain &Tools);

/// The full name, with what tells a lambda from the others.
std::string fullLabel(const Coroutine &Coro);

bool isEstimate(const Coroutine &Coro);
/// 0 when it has no frame.
uint64_t frameSize(const Coroutine &Coro);
/// "120 bytes", "about 120 bytes (estimate)" or "never instantiated"
std::string describeSize(const Coroutine &Coro);

/// What the user named goes by its name, and the rest says what it is, as in
/// "temporary buffer(data)".
std::string describeVariable(const Variable &Var, size_t Width = 48);

/// "co_await timer.wait()" or "initial suspend"
std::string describeState(const State &Suspension, size_t Width = 60);

/// "line 12", with the file too when it is not the one that defines Coro.
std::string describePlace(const Location &Where, const Coroutine &Coro);

/// "1, 3-6"
std::string describeIds(std::vector<StateId> Ids);
/// "state 1" or "states 1, 3-6"
std::string describeStates(llvm::ArrayRef<StateId> Ids);

/// For a slot that holds no variable: "promise", "padding".
std::string describeSlot(const Slot &Place, const Coroutine &Coro);

/// The name of its variable, or of its slot.
std::string describeShare(const Share &Part, const Coroutine &Coro);

/// "the handle escapes"
std::string describeObstacle(Obstacle Cause);
std::string describeAllocation(llvm::ArrayRef<Obstacle> Causes);

/// "24 bytes in the ramp, 8 bytes in the resume function"
std::string describeStack(const StackUse &Stack);

std::string describeUnchecked(const UncheckedFunction &Subject);

} // namespace awaitlens

#endif
