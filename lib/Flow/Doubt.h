// The assumptions that make a finding unproven.
#ifndef AWAITLENS_FLOW_DOUBT_H
#define AWAITLENS_FLOW_DOUBT_H

#include <cstdint>
#include <string>

namespace awaitlens::flow {

using Marks = uint64_t;

/// Each is one of a loan's marks. Loans that differ only in which doubts they
/// have are one loan.
struct Doubt {
  /// The one doubt of stored facts that name none.
  static constexpr Marks Unnamed = 1 << 16;
  static constexpr Marks AbnormalExit = Marks{1} << 32;
  static constexpr Marks UnknownCode = Marks{1} << 33;
  static constexpr Marks OtherPath = Marks{1} << 34;
  static constexpr Marks OtherOwner = Marks{1} << 35;
  static constexpr Marks MayHaveRun = Marks{1} << 36;
  static constexpr Marks UnknownStart = Marks{1} << 37;
  static constexpr Marks TakesTurns = Marks{1} << 38;
  static constexpr Marks SpareCapacity = Marks{1} << 39;
  static constexpr Marks MayBeUnlocked = Marks{1} << 40;
  static constexpr Marks MayNotRun = Marks{1} << 41;
  static constexpr Marks AtomicProtocol = Marks{1} << 42;
  static constexpr Marks SameThread = Marks{1} << 43;
  static constexpr Marks OverBudget = Marks{1} << 44;

  static constexpr Marks Any = Unnamed | ~Marks{0} << 32;
};

/// Why a finding with these marks may be false, as clauses.
std::string describeDoubts(Marks Is);

} // namespace awaitlens::flow

#endif
