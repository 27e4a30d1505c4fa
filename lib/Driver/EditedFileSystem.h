// The disk as it would be after some edits.
#ifndef AWAITLENS_DRIVER_EDITEDFILESYSTEM_H
#define AWAITLENS_DRIVER_EDITEDFILESYSTEM_H

#include "Model/UnitRequest.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace awaitlens {

/// The text of a file that the edits remove.
inline constexpr llvm::StringLiteral RemovedFile =
    llvm::StringLiteral::withInnerNUL("\0removed\0");

/// A file of Texts has that text by whatever path or link it is reached. It
/// need not be on the disk, nor need its folder.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
editedFileSystem(const std::string &Root, SourceTexts Texts,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
                     llvm::vfs::createPhysicalFileSystem());

} // namespace awaitlens

#endif
