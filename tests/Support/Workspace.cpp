#include "Support/Workspace.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace awaitlens::test {
namespace fs = std::filesystem;

Workspace::Workspace() {
  llvm::SmallString<128> Created;
  if (std::error_code Error =
          llvm::sys::fs::createUniqueDirectory("awaitlens-test", Created))
    throw std::system_error(Error);
  Base = fs::canonical(Created.c_str());
  fs::create_directory(path());
}

Workspace::~Workspace() {
  std::error_code Ignored;
  fs::remove_all(Base, Ignored);
}

std::string Workspace::path(std::string_view Relative) const {
  fs::path Work = fs::path(Base) / "work";
  return Relative.empty() ? Work : Work / Relative;
}

std::string Workspace::write(std::string_view Relative,
                             std::string_view Text) const {
  fs::path File = path(Relative);
  fs::create_directories(File.parent_path());
  std::ofstream(File, std::ios::binary) << Text;
  return File;
}

std::string Workspace::read(std::string_view Relative) const {
  std::ifstream File(path(Relative), std::ios::binary);
  if (!File)
    throw std::runtime_error("cannot read " + path(Relative));
  std::ostringstream Text;
  Text << File.rdbuf();
  return Text.str();
}

Outcome Workspace::run(const std::vector<std::string> &Command) const {
  std::string Folder = path(), Cache = "XDG_CACHE_HOME=" + Base + "/cache";
  std::string Out = Base + "/stdout", Err = Base + "/stderr";
  fs::remove(Out);
  fs::remove(Err);
  std::vector<llvm::StringRef> Words = {"env", "-C", Folder, Cache};
  Words.insert(Words.end(), Command.begin(), Command.end());
  int Status = llvm::sys::ExecuteAndWait(
      "/usr/bin/env", Words, std::nullopt,
      {llvm::StringRef(), llvm::StringRef(Out), llvm::StringRef(Err)});
  return {Status, read(Out), read(Err)};
}

Outcome Workspace::awaitlens(std::vector<std::string> Arguments) const {
  Arguments.insert(Arguments.begin(), buildPath("bin/awaitlens"));
  return run(Arguments);
}

} // namespace awaitlens::test
