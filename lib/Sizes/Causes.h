// Gives each byte of a frame's waste to one cause.
#ifndef AWAITLENS_SIZES_CAUSES_H
#define AWAITLENS_SIZES_CAUSES_H

#include "Model/Coroutine.h"

namespace awaitlens {

/// Sets Slot::Waste, Frame::Causes and Frame::Largest, and the variables'
/// stored bytes. Subject has a frame, and its states have their holdings.
void findCauses(Coroutine &Subject);

} // namespace awaitlens

#endif
