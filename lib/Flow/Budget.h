// The count of work, by which the analysis of a function is bounded.
#ifndef AWAITLENS_FLOW_BUDGET_H
#define AWAITLENS_FLOW_BUDGET_H

#include <cstdint>

namespace awaitlens::flow {

/// On this thread. Nearly all work is walking or making sets and tables, so
/// they count it themselves. Unlike time, it is the same in every run.
inline thread_local uint64_t StepsTaken = 0;

/// What is made takes memory too, which the budget thereby bounds.
inline constexpr unsigned StepsToMakeOne = 16;

} // namespace awaitlens::flow

#endif
