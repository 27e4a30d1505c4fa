#include "Driver/Compiler.h"

#include "Driver/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace awaitlens {
namespace {

struct ProgramName {
  llvm::StringRef Prefix;
  llvm::StringRef Tool;
  unsigned Major = 0;
};

/// "/usr/bin/arm-none-eabi-g++-12" gives "arm-none-eabi", "g++" and 12.
ProgramName splitName(llvm::StringRef Program) {
  llvm::StringRef Name = llvm::sys::path::filename(Program);
  for (llvm::StringRef Suffix : {".exe", "-posix", "-win32"})
    Name.consume_back(Suffix);
  llvm::StringRef Version = Name.substr(Name.rtrim("0123456789.-").size());
  Name = Name.drop_back(Version.size());
  unsigned Major = 0;
  llvm::to_integer(Version.ltrim('-').split('.').first, Major, 10);
  llvm::StringRef Tool = Name.substr(Name.rfind('-') + 1);
  return {Name.drop_back(Tool.size()).rtrim('-'), Tool, Major};
}

std::optional<CompilerFamily> familyOf(llvm::StringRef Program) {
  return llvm::StringSwitch<std::optional<CompilerFamily>>(
             splitName(Program).Tool)
      .Cases({"clang", "clang++"}, CompilerFamily::Clang)
      .Cases({"gcc", "g++"}, CompilerFamily::Gcc)
      .Case("cl", CompilerFamily::Microsoft)
      .Cases({"cc", "c++"}, CompilerFamily::Other)
      .Default(std::nullopt);
}

std::string locate(llvm::StringRef Program, llvm::StringRef Directory) {
  std::vector<std::string> Folders =
      Program.contains('/') ? std::vector<std::string>{"."} : searchPath();
  for (const std::string &Folder : Folders)
    if (std::string Path = pathFrom(pathFrom(Directory, Folder), Program);
        llvm::sys::fs::can_execute(Path))
      return Path;
  return "";
}

} // namespace

std::vector<std::string> searchPath() {
  std::vector<std::string> Folders;
  for (llvm::StringRef Each :
       llvm::split(llvm::StringRef(std::getenv("PATH")), ':'))
    Folders.push_back(Each.str());
  return Folders;
}

std::string crossTarget(llvm::StringRef Triple) {
  llvm::Triple Named(llvm::Triple::normalize(Triple));
  llvm::Triple Host(llvm::sys::getDefaultTargetTriple());
  bool IsNative = Named.getArch() == Host.getArch() &&
                  Named.getOS() == Host.getOS() &&
                  (!Named.hasEnvironment() ||
                   Named.getEnvironment() == Host.getEnvironment());
  return IsNative || Named.getArch() == llvm::Triple::UnknownArch
             ? ""
             : Triple.str();
}

bool hasCompilerName(llvm::StringRef Program) {
  return familyOf(Program).has_value();
}

size_t findCompiler(llvm::ArrayRef<std::string> Words) {
  for (size_t Index = 0; Index < Words.size(); ++Index) {
    llvm::StringRef Word = Words[Index];
    if (Word.starts_with("-"))
      break;
    if (!Word.contains('=') && familyOf(Word))
      return Index;
  }
  return 0;
}

Compiler identifyCompiler(llvm::StringRef Program, llvm::StringRef Directory) {
  auto [Prefix, Tool, Major] = splitName(Program);
  Compiler Named{familyOf(Program).value_or(CompilerFamily::Other),
                 Tool.ends_with("++"),
                 crossTarget(Prefix),
                 Major,
                 llvm::sys::path::filename(Program).str(),
                 locate(Program, Directory)};
  std::string Real = Named.Path.empty() ? "" : realPath(Named.Path);
  if (!hasCompilerName(Real))
    return Named;
  ProgramName Behind = splitName(Real);
  if (Named.Family == CompilerFamily::Other)
    Named.Family = *familyOf(Real);
  if (Named.Target.empty())
    Named.Target = crossTarget(Behind.Prefix);
  if (Behind.Major)
    Named.Major = Behind.Major;
  return Named;
}

} // namespace awaitlens
