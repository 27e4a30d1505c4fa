#include "Driver/SourceEdits.h"
#include "Driver/Output.h"
#include "Driver/Paths.h"
#include "llvm/Support/MemoryBuffer.h"
#include <list>

namespace awaitlens {

llvm::Expected<std::string> readSource(const std::string &Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

llvm::Error replaceSources(const std::string &Root, const SourceTexts &Original,
                           const SourceTexts &Edited) {
  namespace fs = llvm::sys::fs;
  std::list<Draft> Drafts;
  for (const auto &[File, Text] : Edited) {
    std::string Path = pathFrom(Root, File);
    // A rename would succeed, but the file was locked for a reason.
    if (llvm::ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
        Mode && !(*Mode & fs::all_write))
      return llvm::createStringError(File + ": the file is read-only");
    llvm::Expected<Draft> Made = Draft::write(
        Path, [&](llvm::raw_ostream &OS) { OS << Text; },
        Durability::SurvivesPowerLoss, OnLoss::Refuse);
    if (!Made)
      return Made.takeError();
    Drafts.push_back(std::move(*Made));
  }
  for (const auto &[File, Text] : Edited) {
    llvm::Expected<std::string> Now = readSource(pathFrom(Root, File));
    if (!Now)
      return Now.takeError();
    if (*Now != Original.at(File))
      return llvm::createStringError(
          File + " changed since it was read, so no file was edited");
  }
  for (Draft &Each : Drafts)
    if (llvm::Error Failure = Each.keep())
      return Failure;
  return llvm::Error::success();
}

} // namespace awaitlens
