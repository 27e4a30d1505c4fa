// The disk as it would be after some edits.
#ifndef AWAITLENS_DRIVER_EDITEDFILESYSTEM_H
#define AWAITLENS_DRIVER_EDITEDFILESYSTEM_H

#include "Model/UnitRequest.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

/// A file of Texts has that text by whatever path or link it is reached.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
editedFileSystem(const std::string &Root, SourceTexts Texts,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
                     llvm::vfs::createPhysicalFileSystem());

} // namespace awaitlens

#endif
