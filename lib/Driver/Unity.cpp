#include "Driver/Unity.h"

#include "Driver/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace awaitlens {

/// Empty unless Line is an #include.
static StringRef includedBy(StringRef Line) {
  for (StringRef Word : {"#", "include"})
    if (Line = Line.ltrim(); !Line.consume_front(Word))
      return "";
  return Line.ltrim().substr(1).take_until(
      [](char Letter) { return Letter == '"' || Letter == '>'; });
}

std::vector<std::string> includedSources(const std::string &File,
                                         const std::string &Directory) {
  std::vector<std::string> Sources;
  if (!llvm::sys::fs::is_regular_file(File))
    return Sources;
  auto Text = llvm::MemoryBuffer::getFile(File);
  if (!Text)
    return Sources;
  for (llvm::line_iterator Line(**Text); !Line.is_at_end(); ++Line) {
    StringRef Name = includedBy(*Line);
    if (!isCxxSource(Name))
      continue;
    for (StringRef Folder :
         {llvm::sys::path::parent_path(File), StringRef(Directory)})
      if (std::string Path = pathFrom(Folder, Name);
          llvm::sys::fs::exists(Path)) {
        Sources.push_back(realPath(Path));
        break;
      }
  }
  return Sources;
}

} // namespace awaitlens
