// The checks that let every reader of a Result index by its ids.
#ifndef AWAITLENS_JSON_VALIDATE_H
#define AWAITLENS_JSON_VALIDATE_H

#include "Model/Result.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// Fails, with its JSON path, on the first id that is out of range.
llvm::Error validateIds(const Result &Document);

} // namespace awaitlens

#endif
