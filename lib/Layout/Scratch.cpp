#include "Layout/Scratch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace awaitlens {

Scratch::~Scratch() {
  for (const std::string &Path : reverse(Created))
    std::ignore = sys::fs::remove(Path);
}

Error Scratch::create() {
  SmallString<128> Folder;
  if (std::error_code Cause =
          sys::fs::createUniqueDirectory("awaitlens", Folder))
    return createFileError("a temporary folder", Cause);
  Created.emplace_back(Folder);
  return Error::success();
}

std::string Scratch::file(StringRef Name) {
  return Created.emplace_back(Created.front() + "/" + Name.str());
}

Error Scratch::linkEntries(const std::string &Folder, const std::string &Root) {
  std::error_code Cause;
  for (sys::fs::directory_iterator Entry(Folder, Cause), End;
       !Cause && Entry != End; Entry.increment(Cause)) {
    std::string Link = Root + Entry->path();
    // The folders and files of the mirror itself are there already.
    if (!sys::fs::create_link(Entry->path(), Link))
      Created.push_back(Link);
  }
  return errorCodeToError(Cause);
}

Expected<std::string>
Scratch::mirror(const std::map<std::string, StringRef> &Replaced) {
  std::string Root = Created.front() + "/disk";
  std::set<std::string> Folders;
  for (StringRef Path : make_first_range(Replaced))
    while (!(Path = sys::path::parent_path(Path)).empty())
      Folders.insert(Path.str());
  for (const std::string &Folder : Folders)
    if (std::error_code Cause =
            sys::fs::create_directory(Created.emplace_back(Root + Folder)))
      return createFileError(Created.back(), Cause);
  for (const auto &[Path, Text] : Replaced)
    if (Error Cause = writeToOutput(Created.emplace_back(Root + Path),
                                    [&](raw_ostream &Out) {
                                      Out << Text;
                                      return Error::success();
                                    }))
      return Cause;
  for (const std::string &Folder : Folders)
    if (sys::fs::exists(Folder))
      if (Error Cause = linkEntries(Folder, Root))
        return createFileError(Folder, std::move(Cause));
  return Root;
}

} // namespace awaitlens
