// A temporary folder, which can show a program other contents for some files.
#ifndef AWAITLENS_LAYOUT_SCRATCH_H
#define AWAITLENS_LAYOUT_SCRATCH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <vector>

namespace awaitlens {

class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  llvm::Error create();
  /// The path for a file that is removed with the folder.
  std::string file(llvm::StringRef Name);
  /// Makes a tree that looks like the whole disk, through symbolic links, but
  /// holds these contents at these absolute paths. Gives its root.
  llvm::Expected<std::string>
  mirror(const std::map<std::string, llvm::StringRef> &Replaced);

private:
  llvm::Error linkEntries(const std::string &Folder, const std::string &Root);

  /// Each is removed by itself, so that no link is ever followed.
  std::vector<std::string> Created;
};

} // namespace awaitlens

#endif
