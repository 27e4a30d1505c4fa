// Which parts of an object from elsewhere may have other owners.
#ifndef AWAITLENS_EXTRACT_SHARING_H
#define AWAITLENS_EXTRACT_SHARING_H

#include "Extract/Emitter.h"

namespace awaitlens {

/// Says so of each shared pointer in the object, and of none of its other
/// owners.
void share(Emitter &Out, Value Object, clang::QualType Type);
/// The shared pointer at Owner is the result of the call or the await Source,
/// whose summary knows if it is the only one.
void adoptOwner(Emitter &Out, Value Owner, clang::QualType Type, Value Source);

} // namespace awaitlens

#endif
