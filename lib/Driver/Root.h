// The folder to which a result's paths are relative.
#ifndef AWAITLENS_DRIVER_ROOT_H
#define AWAITLENS_DRIVER_ROOT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace awaitlens {

/// Sources are all that the database in Folder lists, so that the root depends
/// neither on the working directory nor on which units are analysed.
std::string rootOfDatabase(llvm::StringRef Folder,
                           llvm::ArrayRef<std::string> Sources);

std::string rootOfLooseFiles(llvm::ArrayRef<std::string> Files);

/// For one file that a build compiles in the working directory.
std::string rootOfRunningBuild(const std::string &Source);

/// The nearest of Folder and the folders above it that holds one of Names.
std::optional<std::string> folderHolding(llvm::StringRef Folder,
                                         llvm::ArrayRef<std::string> Names);

} // namespace awaitlens

#endif
