// Pairs a borrow of a field or a global with a change to it by another task,
// where no one function starts both.
#ifndef AWAITLENS_LINK_SHAREDSTATE_H
#define AWAITLENS_LINK_SHAREDSTATE_H

#include "Flow/Program.h"
#include "Model/Finding.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// All that the pairing needs to know of one function.
struct SharedUse {
  struct Callee {
    flow::Name Key = flow::Name::None;
    bool Forks = false;

    auto operator<=>(const Callee &) const = default;
    static void fields(auto &Self, auto &&Visit) {
      Visit(Self.Key, Self.Forks);
    }
  };

  /// Each one's target is a container, as a global or as a field of `this`.
  std::vector<flow::Loan> Holds, Changes;
  std::vector<Callee> Callees;

  static void fields(auto &Self, auto &&Visit) {
    Visit(Self.Holds, Self.Changes, Self.Callees);
  }
};

SharedUse findSharedUse(const flow::Function &Body, const flow::Analysis &Flow,
                        const flow::Symbols &Names);

struct SharingFunction {
  const flow::Function *Heading = nullptr;
  SharedUse Use;
};

std::vector<Finding>
checkSharedState(const std::map<flow::Name, SharingFunction> &Functions,
                 const flow::Symbols &Names);

} // namespace awaitlens

#endif
