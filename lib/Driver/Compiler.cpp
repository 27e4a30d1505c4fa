#include "Driver/Compiler.h"

#include "Driver/Paths.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace awaitlens {
namespace {

struct ProgramName {
  llvm::StringRef Prefix;
  llvm::StringRef Tool;
};

/// "/usr/bin/arm-none-eabi-g++-12" gives "arm-none-eabi" and "g++".
ProgramName splitName(llvm::StringRef Program) {
  llvm::StringRef Name = llvm::sys::path::filename(Program);
  for (llvm::StringRef Suffix : {".exe", "-posix", "-win32"})
    Name.consume_back(Suffix);
  Name = Name.rtrim("0123456789.-");
  llvm::StringRef Tool = Name.substr(Name.rfind('-') + 1);
  return {Name.drop_back(Tool.size()).rtrim('-'), Tool};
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

std::string crossTarget(llvm::StringRef Prefix) {
  llvm::Triple Named(llvm::Triple::normalize(Prefix));
  llvm::Triple Host(llvm::sys::getDefaultTargetTriple());
  bool IsNative = Named.getArch() == Host.getArch() &&
                  Named.getOS() == Host.getOS() &&
                  (!Named.hasEnvironment() ||
                   Named.getEnvironment() == Host.getEnvironment());
  return IsNative || Named.getArch() == llvm::Triple::UnknownArch
             ? ""
             : Prefix.str();
}

} // namespace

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

Compiler identifyCompiler(llvm::StringRef Program) {
  auto [Prefix, Tool] = splitName(Program);
  Compiler Named{familyOf(Program).value_or(CompilerFamily::Other),
                 Tool.ends_with("++"), crossTarget(Prefix)};
  if (Named.Family == CompilerFamily::Other && !Program.empty())
    if (llvm::ErrorOr<std::string> Found =
            llvm::sys::findProgramByName(Program))
      Named.Family = familyOf(realPath(*Found)).value_or(Named.Family);
  return Named;
}

} // namespace awaitlens
