#include "Driver/Keys.h"

#include "Driver/BuildId.h"
#include "Driver/Fields.h"
#include "Frontend/BodySkipping.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"
#include "llvm/TargetParser/Host.h"
#include "Json/Json.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

std::string hashed(StringRef Text) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(Text)),
                     /*LowerCase=*/true);
}

std::string list(llvm::ArrayRef<std::string> Words) {
  std::string Bytes = number(Words.size());
  for (const std::string &Word : Words)
    Bytes += field(Word);
  return Bytes;
}

/// What bears on the parse of any header.
std::string settingOf(const PlannedUnit &Unit) {
  static const std::string Build = field(buildIdentity());
  std::string Setting = Build + field(Unit.Command.Directory) +
                        list(Unit.Command.Flags) + field(Unit.Options.Root) +
                        field(Unit.ConfigText) +
                        number(Unit.Options.SystemHeaders) +
                        number(Unit.Options.HeaderFilter.has_value());
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                           "OBJCPLUS_INCLUDE_PATH", "SDKROOT",
                           "SOURCE_DATE_EPOCH", "CLANG_NO_DEFAULT_CONFIG"})
    Setting += field(std::getenv(Name));
  bool IsNative = llvm::any_of(Unit.Command.Flags, [](StringRef Flag) {
    return Flag.ends_with("=native");
  });
  return Setting + field(IsNative ? llvm::sys::getHostCPUName() : "");
}

} // namespace

std::string resultKey(const PlannedUnit &Unit) {
  // A new member of the command does not compile until it is thought of here.
  const auto &[Directory, File, Flags, GccFlags, Notes, Gcc, Clang,
               ClangFlags] = Unit.Command;
  const AnalysisOptions &Options = Unit.Options;
  std::string Key =
      settingOf(Unit) + field(File) + field(Options.DumpFlow) +
      field(Options.InferModels) + number(Options.Frames) +
      number(Options.Stack) + field(Options.HeaderFilter.value_or("")) +
      number(Options.AlwaysParse) +
      number(Options.ExtendsRangeTemporaries.has_value()) +
      number(Options.ExtendsRangeTemporaries.value_or(false)) +
      field(Gcc ? Gcc->Path + ' ' + Gcc->Version : "") +
      field(Clang ? Clang->Path + ' ' + Clang->Version : "") + list(GccFlags) +
      list(ClangFlags) + list(Notes) + list(Options.UnchosenSources);
  for (const auto &[Name, Text] : Options.EditedFiles)
    Key += field(Name) + field(Text);
  if (!Options.ToRepair.empty())
    Key += toJson({.Findings = Options.ToRepair});
  return hashed(Key);
}

std::vector<std::string> preambleKeys(const PlannedUnit &Unit,
                                      llvm::ArrayRef<std::string> Includes) {
  namespace path = llvm::sys::path;
  const std::string &File = Unit.Command.File;
  std::vector<std::string> Keys = {hashed(settingOf(Unit) +
                                          number(wantsCode(Unit.Options)) +
                                          field(path::extension(File)))};
  // A name in quotes is first looked for beside the source.
  for (const std::string &Name : Includes)
    Keys.push_back(
        hashed(Keys.back() + field(Name) +
               field(Name.starts_with('"') ? path::parent_path(File) : "")));
  return Keys;
}

} // namespace awaitlens
