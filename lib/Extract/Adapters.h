// What a std::function does between its caller and a target whose parameters
// are not those of its signature.
#ifndef AWAITLENS_EXTRACT_ADAPTERS_H
#define AWAITLENS_EXTRACT_ADAPTERS_H

#include "Extract/Calls.h"

namespace awaitlens {

/// A call through a wrapper has, after its arguments, the address of each one
/// that the caller makes and destroys, as the Itanium ABI has it.
void addArgumentAddresses(Emitter &Out, const CallSite &Call,
                          flow::Event &Made);

flow::Function lowerAdapter(flow::Name Key, UnitIndex &Unit,
                            FunctionSource &Source);

} // namespace awaitlens

#endif
