#include "Policy/EditedSources.h"

namespace awaitlens {

std::vector<size_t> lineStarts(llvm::StringRef Text) {
  std::vector<size_t> Starts = {0};
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At).starts_with("\r\n")))
      Starts.push_back(At + 1);
  return Starts;
}

llvm::ArrayRef<std::string> EditedSources::lines(const std::string &File) {
  if (!Edits || !Edits->contains(File))
    return Disk.lines(File);
  auto [Entry, IsNew] = Split.try_emplace(File);
  if (IsNew) {
    llvm::StringRef Text = Edits->at(File);
    for (size_t Start : lineStarts(Text))
      Entry->second.emplace_back(
          Text.slice(Start, Text.find_first_of("\r\n", Start)));
  }
  return Entry->second;
}

llvm::StringRef EditedSources::line(const Location &Where) {
  llvm::ArrayRef<std::string> Lines = lines(Where.File);
  if (Where.Line == 0 || Where.Line > Lines.size())
    return "";
  return Lines[Where.Line - 1];
}

} // namespace awaitlens
