// Reads the files that are measured, and writes them back.
#ifndef AWAITLENS_SHRINK_FILES_H
#define AWAITLENS_SHRINK_FILES_H

#include "Shrink/Edit.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

llvm::Expected<std::string> readSource(const std::string &Path);

/// Replaces each file of Edited, atomically and with its permissions. If one is
/// read-only, cannot be written or no longer equals Original's, none changes.
llvm::Error replaceSources(const std::string &Root, const SourceTexts &Original,
                           const SourceTexts &Edited);

} // namespace awaitlens

#endif
