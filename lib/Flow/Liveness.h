// Which variables each suspension keeps, and why.
#ifndef AWAITLENS_FLOW_LIVENESS_H
#define AWAITLENS_FLOW_LIVENESS_H

#include "Flow/Program.h"

namespace awaitlens::flow {

/// One state for each of Body.Suspensions, with its kind, place, live and dead
/// variables and self-borrows. Variables are named by their LocalId.
std::vector<State> computeStates(const Function &Body, const Analysis &Borrows,
                                 const Symbols &Names);

/// For each named local without a destructor: the lines of the function's file
/// on which its value is needed. States are those of computeStates.
std::vector<std::vector<LineRange>>
computeLiveLines(const Function &Body, const std::vector<State> &States);

/// The ways from each suspension to the next, by index in Body.Suspensions.
std::vector<Edge> computeEdges(const Function &Body, const Symbols &Names);

} // namespace awaitlens::flow

#endif
