#include "Shrink/Files.h"

#include "Driver/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <list>

namespace awaitlens {
namespace {

namespace fs = llvm::sys::fs;

struct StagedFile {
  std::string Path;
  fs::TempFile Copy;
};

llvm::Error stage(const std::string &Path, const std::string &Text,
                  std::list<StagedFile> &Staged) {
  llvm::ErrorOr<fs::perms> Permissions = fs::getPermissions(Path);
  if (!Permissions)
    return llvm::errorCodeToError(Permissions.getError());
  // A rename would succeed, but the file was locked for a reason.
  if (!(*Permissions & fs::all_write))
    return llvm::createStringError("the file is read-only");
  llvm::Expected<fs::TempFile> Copy =
      fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!Copy)
    return Copy.takeError();
  Staged.push_back({Path, std::move(*Copy)});
  int Descriptor = Staged.back().Copy.FD;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/false,
                           /*unbuffered=*/true);
  Out << Text;
  std::error_code Failure = Out.error();
  Out.clear_error();
  return llvm::errorCodeToError(
      Failure ? Failure : fs::setPermissions(Descriptor, *Permissions));
}

} // namespace

llvm::Expected<std::string> readSource(const std::string &Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

llvm::Error replaceSources(const std::string &Root, const SourceTexts &Original,
                           const SourceTexts &Edited) {
  std::list<StagedFile> Staged;
  llvm::scope_exit Discard([&] {
    for (StagedFile &Each : Staged)
      llvm::consumeError(Each.Copy.discard());
  });
  for (const auto &[File, Text] : Edited)
    if (llvm::Error Failure = stage(pathFrom(Root, File), Text, Staged))
      return llvm::createFileError(File, std::move(Failure));
  for (const auto &[File, Text] : Edited) {
    llvm::Expected<std::string> Now = readSource(pathFrom(Root, File));
    if (!Now)
      return Now.takeError();
    if (*Now != Original.at(File))
      return llvm::createStringError(
          File + " changed since it was read, so no file was edited");
  }
  for (StagedFile &Each : Staged)
    if (llvm::Error Failure = Each.Copy.keep(Each.Path))
      return llvm::createFileError(Each.Path, std::move(Failure));
  return llvm::Error::success();
}

} // namespace awaitlens
