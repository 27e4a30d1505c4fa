// Reads the sources that are to be edited, and writes them back.
#ifndef AWAITLENS_DRIVER_SOURCEEDITS_H
#define AWAITLENS_DRIVER_SOURCEEDITS_H

#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

llvm::Expected<std::string> readSource(const std::string &Path);

/// Replaces each file of Edited in one step. If one is read-only, cannot be
/// replaced without a loss or no longer equals Original's, none changes.
llvm::Error replaceSources(const std::string &Root, const SourceTexts &Original,
                           const SourceTexts &Edited);

} // namespace awaitlens

#endif
