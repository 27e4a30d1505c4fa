// Has GCC compile a unit, for the frames in its debug information.
#ifndef AWAITLENS_LAYOUT_GCC_RUNGCC_H
#define AWAITLENS_LAYOUT_GCC_RUNGCC_H

#include "Layout/Gcc/DwarfFrames.h"
#include "Model/UnitRequest.h"
#include <map>

namespace awaitlens {

/// Such as "12.2.0". Program is a path, or a name to look up in PATH.
llvm::Expected<std::string> gccVersion(llvm::StringRef Program);

/// GCC sees Replaced, by absolute path, in place of what is on the disk. An
/// error holds its diagnostics.
llvm::Expected<DwarfFrames>
compileWithGcc(llvm::StringRef Program, const UnitCommand &Command,
               const std::map<std::string, llvm::StringRef> &Replaced);

} // namespace awaitlens

#endif
