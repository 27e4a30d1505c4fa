// The input files under tests/cases, and those that Debian's packages bring.
#ifndef AWAITLENS_TESTS_SUPPORT_CASES_H
#define AWAITLENS_TESTS_SUPPORT_CASES_H

#include "Support/Workspace.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <algorithm>
#include <filesystem>

namespace awaitlens::test {

/// The names of a folder's files that end in Suffix, without it.
inline std::vector<std::string> namesIn(const std::string &Folder,
                                        const std::string &Suffix) {
  std::vector<std::string> Names;
  for (const auto &Entry :
       std::filesystem::directory_iterator(sourcePath(Folder)))
    if (std::string Name = Entry.path().filename(); Name.ends_with(Suffix))
      Names.push_back(Name.substr(0, Name.size() - Suffix.size()));
  std::ranges::sort(Names);
  return Names;
}

inline llvm::SmallVector<llvm::StringRef> linesOf(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Lines;
  Text.split(Lines, '\n');
  return Lines;
}

/// Names a parameterised test after its file.
struct ByFileName {
  std::string operator()(const auto &Test) const {
    std::string Name = Test.param;
    std::ranges::replace_if(
        Name, [](unsigned char Letter) { return !std::isalnum(Letter); }, '_');
    return Name;
  }
};

inline std::string boostExample(const std::string &Name) {
  return "/usr/share/doc/libboost1.81-doc/examples/libs/" + Name;
}

} // namespace awaitlens::test

#endif
