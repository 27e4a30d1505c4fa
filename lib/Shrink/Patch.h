// Edits as a unified diff.
#ifndef AWAITLENS_SHRINK_PATCH_H
#define AWAITLENS_SHRINK_PATCH_H

#include "Shrink/Edit.h"

namespace awaitlens {

/// What `git apply` and `patch -p1` take in the project's root.
std::string unifiedDiff(const SourceTexts &Sources,
                        const std::vector<const Edit *> &Edits,
                        unsigned ContextLines = 3);

} // namespace awaitlens

#endif
