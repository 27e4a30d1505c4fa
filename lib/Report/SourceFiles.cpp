#include "Report/SourceFiles.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace awaitlens {

/// Lines end as they do for Clang: at LF, CRLF or CR.
static std::vector<std::string> splitLines(llvm::StringRef Text) {
  std::vector<std::string> Lines;
  while (!Text.empty()) {
    llvm::StringRef Line = Text.substr(0, Text.find_first_of("\r\n"));
    Lines.push_back(Line.str());
    Text = Text.drop_front(Line.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
  return Lines;
}

llvm::ArrayRef<std::string> SourceFiles::lines(llvm::StringRef File) {
  auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew) {
    llvm::SmallString<256> Path(File);
    llvm::sys::path::make_absolute(Root, Path);
    // A saved result may name anything, and a device or a pipe never ends.
    if (llvm::sys::fs::is_regular_file(Path))
      if (auto Buffer = llvm::MemoryBuffer::getFile(Path))
        Entry->second = splitLines((*Buffer)->getBuffer());
  }
  return Entry->second;
}

std::optional<llvm::StringRef> SourceFiles::line(const Location &Where) {
  llvm::ArrayRef<std::string> Lines = lines(Where.File);
  if (Where.Line == 0 || Where.Line > Lines.size())
    return std::nullopt;
  return Lines[Where.Line - 1];
}

} // namespace awaitlens
