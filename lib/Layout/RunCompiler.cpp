#include "Layout/RunCompiler.h"

#include "Layout/Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace awaitlens {

unsigned majorVersion(const CompilerProgram &Program) {
  unsigned Major = 0;
  return StringRef(Program.Version).consumeInteger(10, Major) ? 0 : Major;
}

Expected<std::string> runCompiler(const CompilerProgram &Program,
                                  StringRef Directory,
                                  const std::vector<std::string> &Arguments) {
  Scratch Folder;
  if (Error Cause = Folder.create())
    return Cause;
  // LLVM cannot give a child its own working directory. A compiler behind
  // ccache must not fill the user's cache.
  std::string SearchPath = "PATH=" + Program.SearchPath;
  std::vector<StringRef> Words = {"env",       "-C",       Directory,
                                  SearchPath,  "LC_ALL=C", "CCACHE_DISABLE=1",
                                  Program.Path};
  append_range(Words, Arguments);
  std::string Log = Folder.file("log");
  std::string Failure;
  if (sys::ExecuteAndWait("/usr/bin/env", Words, std::nullopt, {"", Log, Log},
                          0, 0, &Failure) != 0)
    return createStringError(Program.Path + " failed:\n" + Failure +
                             contentsOf(Log));
  return contentsOf(Log);
}

std::string contentsOf(const std::string &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

std::vector<std::string> readDependencies(const std::string &Path) {
  std::string Text = contentsOf(Path);
  StringRef Rule = Text;
  std::vector<std::string> Files(1);
  for (Rule = Rule.split(':').second; !Rule.empty(); Rule = Rule.drop_front()) {
    if (Rule.starts_with("\\ ") || Rule.starts_with("\\#") ||
        Rule.starts_with("$$")) {
      Rule = Rule.drop_front();
      Files.back() += Rule.front();
    } else if (isSpace(Rule.front()) || Rule.starts_with("\\\n")) {
      Files.emplace_back();
    } else {
      Files.back() += Rule.front();
    }
  }
  erase(Files, "");
  return Files;
}

} // namespace awaitlens
