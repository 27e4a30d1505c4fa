// Starts a unit's parse from a preamble.
#ifndef AWAITLENS_FRONTEND_LOADPREAMBLE_H
#define AWAITLENS_FRONTEND_LOADPREAMBLE_H

#include "Frontend/Preamble.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace awaitlens {

/// Call it when the consumer is made. The parse then begins behind the
/// preamble's includes. False if the main file does not begin with those.
bool loadPreamble(clang::CompilerInstance &Compiler, const Preamble &Start);

} // namespace awaitlens

#endif
