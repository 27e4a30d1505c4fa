// Finds the edits that are worth measuring for one coroutine.
#ifndef AWAITLENS_SHRINK_PROPOSE_H
#define AWAITLENS_SHRINK_PROPOSE_H

#include "Extract/Extract.h"
#include "Shrink/Body.h"
#include "Shrink/Edit.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// For a coroutine with its real frame, defined in the file FileText. The edits
/// come in the order in which to try them: the largest occupant's first.
std::vector<Edit> proposeEdits(const ExtractedCoroutine &Syntax,
                               llvm::StringRef FileText, UnitKnowledge &Unit);

} // namespace awaitlens

#endif
