// Paths, which a build and a user spell differently.
#ifndef AWAITLENS_DRIVER_PATHS_H
#define AWAITLENS_DRIVER_PATHS_H

#include "Model/Location.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace awaitlens {

/// Path, made absolute against Folder. Links and ".." are left as they are.
std::string pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

/// Absolute, and free of symbolic links as far as it exists.
std::string realPath(llvm::StringRef Path);

/// A folder is within itself.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that holds all of Files, which are absolute.
std::string commonFolder(llvm::ArrayRef<std::string> Files);

bool hasExtension(llvm::StringRef File,
                  std::initializer_list<llvm::StringRef> Any);
bool isHeader(llvm::StringRef File);

} // namespace awaitlens

#endif
