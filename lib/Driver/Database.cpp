#include "Driver/Database.h"

#include "Config/InputFile.h"
#include "Driver/Compiler.h"
#include "Driver/Paths.h"
#include "Driver/ShellWords.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "Json/JsonMapping.h"

namespace awaitlens {
namespace path = llvm::sys::path;
namespace {

struct JsonEntry {
  std::optional<std::string> Directory;
  std::optional<std::string> File;
  std::optional<std::string> Command;
  std::vector<std::string> Arguments;

  static void fields(auto &Self, auto &&Visit) {
    Visit("directory", Self.Directory);
    Visit("file", Self.File);
    Visit("command", Self.Command);
    Visit("arguments", Self.Arguments);
  }
};

/// Of several commands on one line, the one that runs a compiler.
std::vector<std::string> splitCommand(llvm::StringRef Line) {
  std::vector<std::vector<std::string>> Commands = splitShellLine(Line);
  for (const std::vector<std::string> &Words : Commands)
    if (hasCompilerName(Words[findCompiler(Words)]))
      return Words;
  return Commands.empty() ? std::vector<std::string>() : Commands.back();
}

llvm::Error readCommands(llvm::StringRef Text, Database &Read) {
  auto Entries = parseAsJson<std::vector<JsonEntry>>(Text);
  if (!Entries)
    return Entries.takeError();
  for (auto [Index, Entry] : llvm::enumerate(*Entries)) {
    if (Entry.Arguments.empty() && Entry.Command)
      Entry.Arguments = splitCommand(*Entry.Command);
    llvm::StringRef Missing = !Entry.Directory ? "\"directory\""
                              : !Entry.File    ? "\"file\""
                              : Entry.Arguments.empty()
                                  ? "\"command\" or \"arguments\""
                                  : "";
    if (!Missing.empty())
      return llvm::createStringError("$[" + llvm::Twine(Index) + "]: has no " +
                                     Missing);
    std::string Directory = pathFrom(Read.Folder, *Entry.Directory);
    Read.Commands.push_back({Directory, pathFrom(Directory, *Entry.File),
                             std::move(Entry.Arguments)});
  }
  return llvm::Error::success();
}

std::vector<std::string> readFlagLines(llvm::StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<std::string> Flags;
  for (llvm::StringRef Line : llvm::split(Text, '\n'))
    if (!Line.trim().empty())
      Flags.push_back(Line.trim().str());
  return Flags;
}

} // namespace

std::optional<std::string> databaseIn(llvm::StringRef Folder) {
  for (llvm::StringRef Name :
       {"compile_commands.json", "build/compile_commands.json",
        "compile_flags.txt"}) {
    llvm::SmallString<256> File(Folder);
    path::append(File, Name);
    if (llvm::sys::fs::is_regular_file(File))
      return std::string(File);
  }
  return std::nullopt;
}

std::optional<std::string> databaseAbove(llvm::StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    if (std::optional<std::string> Found = databaseIn(Folder))
      return Found;
  return std::nullopt;
}

llvm::Expected<Database> readDatabase(llvm::StringRef File) {
  llvm::Expected<std::string> Text = readInputFile(File, MaxJsonBytes);
  if (!Text)
    return Text.takeError();
  Database Read{.Folder = realPath(path::parent_path(File))};
  if (File.ends_with(".txt"))
    Read.FixedFlags = readFlagLines(*Text);
  else if (llvm::Error Invalid = readCommands(*Text, Read))
    return llvm::createStringError(File + ": " + toString(std::move(Invalid)));
  return Read;
}

} // namespace awaitlens
