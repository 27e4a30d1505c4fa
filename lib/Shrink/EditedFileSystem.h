// The disk as it would be after some edits.
#ifndef AWAITLENS_SHRINK_EDITEDFILESYSTEM_H
#define AWAITLENS_SHRINK_EDITEDFILESYSTEM_H

#include "Shrink/Edit.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

/// A file of Texts has that text by whatever path or link it is reached.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
editedFileSystem(const std::string &Root, SourceTexts Texts);

} // namespace awaitlens

#endif
