// Has GCC compile a unit, for the frames in its debug information.
#ifndef AWAITLENS_LAYOUT_GCC_RUNGCC_H
#define AWAITLENS_LAYOUT_GCC_RUNGCC_H

#include "Layout/Gcc/DwarfFrames.h"
#include "Layout/StackUsage.h"
#include "Model/UnitRequest.h"
#include <map>

namespace awaitlens {

struct GccOutput {
  std::vector<DwarfFrame> Frames;
  /// Relative ones start at the command's folder.
  std::vector<std::string> FilesRead;
  StackUses Stacks;
};

/// Runs Command.Gcc, which sees Replaced, by absolute path, in place of what is
/// on the disk. MeasuresStack adds a real compile.
llvm::Expected<GccOutput>
compileWithGcc(const UnitCommand &Command,
               const std::map<std::string, llvm::StringRef> &Replaced,
               bool MeasuresStack);

} // namespace awaitlens

#endif
