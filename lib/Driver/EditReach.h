// Which edits a unit can have noticed.
#ifndef AWAITLENS_DRIVER_EDITREACH_H
#define AWAITLENS_DRIVER_EDITREACH_H

#include "Model/UnitRequest.h"
#include "llvm/ADT/StringMap.h"

namespace awaitlens {

class EditReach {
public:
  EditReach(const std::string &Root, const SourceTexts &Edits);

  /// A digest of the edits to the files that the unit read or looked for.
  /// Empty if there are none.
  std::string seenBy(llvm::StringRef Observations);
  bool isEdited(llvm::StringRef RealPath) const {
    return Digests.contains(RealPath);
  }

private:
  std::string resolve(llvm::StringRef Path);

  /// By real path. A missing folder has the digests of the files in it.
  llvm::StringMap<std::string> Digests;
  llvm::StringMap<std::string> Resolved;
};

} // namespace awaitlens

#endif
