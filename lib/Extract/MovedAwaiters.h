// Awaiters that give their address to a callback before they have settled.
#ifndef AWAITLENS_EXTRACT_MOVEDAWAITERS_H
#define AWAITLENS_EXTRACT_MOVEDAWAITERS_H

#include "Extract/Calls.h"

namespace awaitlens {

/// Notes it if this special member moves or copies an awaiter whose
/// constructors leave `this` in a callback, and does not set that again.
void noteMovedAwaiter(Emitter &Out, const clang::FunctionDecl *Special);
/// The same for one that is moved into a container.
void noteStoredAwaiter(Emitter &Out, const Operand &Stored);

} // namespace awaitlens

#endif
