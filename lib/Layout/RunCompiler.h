// Runs a compiler of the user's.
#ifndef AWAITLENS_LAYOUT_RUNCOMPILER_H
#define AWAITLENS_LAYOUT_RUNCOMPILER_H

#include "Model/UnitRequest.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

/// 0 when it is not known.
unsigned majorVersion(const CompilerProgram &Program);

/// Gives what it printed, which is also in the error if it fails.
llvm::Expected<std::string>
runCompiler(const CompilerProgram &Program, llvm::StringRef Directory,
            const std::vector<std::string> &Arguments);

/// Of a file that it wrote. Empty if there is none.
std::string contentsOf(const std::string &Path);

/// The files that it read, from the rule that -MD wrote to Path.
std::vector<std::string> readDependencies(const std::string &Path);

} // namespace awaitlens

#endif
