// A function's events, states and summary, as text for a developer.
#ifndef AWAITLENS_FLOW_DUMP_H
#define AWAITLENS_FLOW_DUMP_H

#include "Flow/Program.h"

namespace awaitlens::flow {

std::string dump(const Function &Body, const Analysis &Flow,
                 const Symbols &Names);

} // namespace awaitlens::flow

#endif
