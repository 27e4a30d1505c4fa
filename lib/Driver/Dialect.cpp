#include "Driver/Dialect.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace awaitlens {
namespace {

std::string defaultStandard(const Installation &Builder) {
  bool IsGcc = Builder.Family == CompilerFamily::Gcc;
  if (IsGcc && Builder.Major >= 16)
    return "-std=gnu++20";
  return Builder.Major && Builder.Major < (IsGcc ? 11 : 16) ? "-std=gnu++14"
                                                            : "-std=gnu++17";
}

/// The last of the flags that Wanted holds for, or nothing.
StringRef lastFlag(llvm::ArrayRef<Flag> Flags,
                   llvm::function_ref<bool(StringRef)> Wanted) {
  for (const Flag &Each : llvm::reverse(Flags))
    if (Wanted(Each[0]))
      return Each[0];
  return "";
}

bool isStandard(StringRef Word) {
  return Word.starts_with("-std=") || Word == "-ansi";
}

/// GCC has coroutines before C++20, and Clang does not.
void raiseStandard(StringRef Standard, BuildFlags &Flags) {
  auto [Dialect, Year] = Standard.split("++");
  if (Year.empty() || Year.starts_with("2"))
    return;
  std::string Raised = (Dialect + "++20").str();
  Flags.ForClang.push_back({Raised});
  Flags.ForClang.insert(Flags.ForClang.begin(), {"-fno-char8_t"});
  auto Last = llvm::find_if(llvm::reverse(Flags.Shown), isStandard);
  if (Last == Flags.Shown.rend())
    Flags.Shown.push_back(Raised);
  else
    *Last = Raised;
}

/// Absent where the built-in Clang does the same by itself.
std::optional<bool> extendsRangeTemporaries(const Installation &Builder,
                                            StringRef Standard,
                                            const BuildFlags &Flags) {
  StringRef Year = Standard.split("++").second;
  bool ByStandard = Year.starts_with("2") && Year != "20" && Year != "2a";
  unsigned FirstVersion = Builder.Family == CompilerFamily::Gcc ? 15 : 19;
  StringRef Chosen = lastFlag(Flags.ForGcc, [](StringRef Word) {
    return Word.ends_with("range-for-ext-temps");
  });
  bool Extends = Chosen.empty() ? ByStandard && (!Builder.Major ||
                                                 Builder.Major >= FirstVersion)
                                : !Chosen.starts_with("-fno-");
  return Extends == ByStandard ? std::nullopt : std::optional(Extends);
}

} // namespace

void adoptDialect(const Installation &Builder, BuildFlags &Flags,
                  AnalysisOptions &Options) {
  std::string Standard = lastFlag(Flags.ForClang, isStandard).str();
  if (Standard.empty()) {
    Standard = defaultStandard(Builder);
    Flags.ForClang.push_back({Standard});
  }
  if (Flags.WantsCoroutines)
    raiseStandard(Standard, Flags);
  Options.ExtendsRangeTemporaries =
      extendsRangeTemporaries(Builder, Standard, Flags);
  // Microsoft's extensions overlap with what GCC then allows, such as a member
  // that is qualified in its own class, or a pointer cast to a narrower
  // integer.
  if (lastFlag(Flags.ForGcc, [](StringRef Word) {
        return Word == "-fpermissive" || Word == "-fno-permissive";
      }) == "-fpermissive")
    Flags.ForClang.insert(Flags.ForClang.begin(), {"-fms-extensions"});
}

} // namespace awaitlens
