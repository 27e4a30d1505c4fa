// The lifetime rules, each of which reads one analysed function.
#ifndef AWAITLENS_CHECKS_CHECKS_H
#define AWAITLENS_CHECKS_CHECKS_H

#include "Flow/Program.h"
#include "Model/Result.h"

namespace awaitlens {

/// The findings of every rule, strict ones too.
std::vector<Finding> checkFunction(const flow::Function &Body,
                                   const flow::Analysis &Flow,
                                   const flow::Symbols &Names);

/// Those that were analysed, but not to the end.
std::vector<UncheckedFunction> findUnchecked(const flow::Program &World);

} // namespace awaitlens

#endif
