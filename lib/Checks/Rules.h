// The rules. Each has a file of its own.
#ifndef AWAITLENS_CHECKS_RULES_H
#define AWAITLENS_CHECKS_RULES_H

#include "Checks/Story.h"
#include "Flow/Liveness.h"

namespace awaitlens {

/// An observation is given to these in turn, until one has a finding.
std::optional<Finding> checkUnstableBorrow(const CheckedFunction &In,
                                           const flow::Observation &Seen);
std::optional<Finding> checkDanglingCapture(const CheckedFunction &In,
                                            const flow::Observation &Seen);
std::optional<Finding> checkEscapingBorrow(const CheckedFunction &In,
                                           const flow::Observation &Seen);
std::optional<Finding> checkDanglingArgument(const CheckedFunction &In,
                                             const flow::Observation &Seen);
std::optional<Finding> checkThreadLocal(const CheckedFunction &In,
                                        const flow::Observation &Seen);
std::optional<Finding> checkHandoff(const CheckedFunction &In,
                                    const flow::Observation &Seen);

std::vector<Finding> checkLocks(const CheckedFunction &In);
std::vector<Finding> checkThreadBound(const CheckedFunction &In,
                                      llvm::ArrayRef<State> States);
std::vector<Finding> checkSelfReferences(const CheckedFunction &In,
                                         llvm::ArrayRef<State> States);

/// The story of a borrow from a container that something else changes.
Finding unstableBorrow(const flow::Loan &Held, const flow::Loan &Change,
                       const std::string &Container,
                       const flow::Symbols &Names);

} // namespace awaitlens

#endif
