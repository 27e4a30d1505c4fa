// The classes of the objects that a value owns.
#ifndef AWAITLENS_EXTRACT_OWNEDCLASSES_H
#define AWAITLENS_EXTRACT_OWNEDCLASSES_H

#include "Extract/Emitter.h"

namespace awaitlens {

using Classes = llvm::SmallSetVector<const clang::CXXRecordDecl *, 2>;

/// What a smart pointer points at, be it a library's or the project's own.
const clang::CXXRecordDecl *pointeeOf(Emitter &Out, clang::QualType Type);
/// With OnlyPointees: those that a smart pointer in it keeps alive.
Classes ownedBy(Emitter &Out, clang::QualType Type, bool OnlyPointees = false);

} // namespace awaitlens

#endif
