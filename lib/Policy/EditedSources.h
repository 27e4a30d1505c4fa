// The lines of source files, of which some differ from those on the disk.
#ifndef AWAITLENS_POLICY_EDITEDSOURCES_H
#define AWAITLENS_POLICY_EDITEDSOURCES_H

#include "Model/UnitRequest.h"
#include "Report/SourceFiles.h"

namespace awaitlens {

/// Where each line begins. Lines end at LF, CRLF or CR, as they do for Clang.
std::vector<size_t> lineStarts(llvm::StringRef Text);

/// A view: the disk's files and the edits outlive it.
class EditedSources {
public:
  EditedSources(SourceFiles &Disk, const SourceTexts *Edits = nullptr)
      : Disk(Disk), Edits(Edits) {}

  /// As SourceFiles::lines.
  llvm::ArrayRef<std::string> lines(const std::string &File);
  /// Empty if there is no such line.
  llvm::StringRef line(const Location &Where);

private:
  SourceFiles &Disk;
  const SourceTexts *Edits;
  std::map<std::string, std::vector<std::string>> Split;
};

} // namespace awaitlens

#endif
