#include "Driver/Flags.h"

#include "Driver/FlagRules.h"
#include "Driver/Paths.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang::options;
using llvm::StringRef;
using llvm::opt::Arg;

namespace awaitlens {
namespace {

using WordList = std::vector<std::string>;

/// A pipe or a device may never end.
struct RegularFiles : llvm::vfs::ProxyFileSystem {
  RegularFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override {
    llvm::ErrorOr<llvm::vfs::Status> Found = ProxyFileSystem::status(Path);
    if (Found && !Found->isRegularFile())
      return std::errc::not_supported;
    return Found;
  }
};

llvm::Expected<WordList> expandResponseFiles(llvm::ArrayRef<std::string> Given,
                                             StringRef Directory) {
  llvm::SmallVector<const char *> Expanded;
  for (const std::string &Word : Given)
    Expanded.push_back(Word.c_str());
  llvm::BumpPtrAllocator Memory;
  RegularFiles Disk;
  if (llvm::Error Unreadable =
          llvm::cl::ExpansionContext(Memory, llvm::cl::TokenizeGNUCommandLine,
                                     &Disk)
              .setCurrentDir(Directory)
              .expandResponseFiles(Expanded))
    return Unreadable;
  WordList Kept;
  for (StringRef Word : Expanded) {
    if (!Word.starts_with("@"))
      Kept.push_back(Word.str());
    // CMake names a module map before the build has written it.
    else if (!Word.ends_with(".modmap"))
      return llvm::createStringError("cannot find the response file " +
                                     Word.drop_front());
  }
  return Kept;
}

Flag render(const Arg &Parsed, const llvm::opt::ArgList &List) {
  llvm::opt::ArgStringList Rendered;
  Parsed.render(List, Rendered);
  return {Rendered.begin(), Rendered.end()};
}

/// Who the words that are being read were meant for.
enum class Stage { Driver, Preprocessor, FrontEnd };

class FlagReader {
public:
  FlagReader(StringRef Directory, const Compiler &Builder,
             llvm::ArrayRef<std::string> Typed)
      : Read{Directory.str()}, Builder(Builder), Typed(Typed) {}

  llvm::Expected<BuildFlags> run(llvm::ArrayRef<std::string> Given) {
    llvm::Expected<WordList> Expanded =
        expandResponseFiles(Given, Read.Directory);
    if (!Expanded)
      return Expanded.takeError();
    read(*Expanded, Stage::Driver);
    read(std::exchange(ForPreprocessor, {}), Stage::Preprocessor);
    read(std::exchange(ForFrontEnd, {}), Stage::FrontEnd);
    if (!Mistake.empty())
      return llvm::createStringError(Mistake);
    return std::move(Read);
  }

private:
  void read(llvm::ArrayRef<std::string> Given, Stage For) {
    llvm::SmallVector<const char *> Pointers;
    for (const std::string &Word : Given)
      Pointers.push_back(Word.c_str());
    llvm::opt::InputArgList List(Pointers.begin(), Pointers.end());
    llvm::opt::Visibility Visible(For == Stage::FrontEnd ? CC1Option
                                                         : ClangOption);
    for (unsigned Next = 0; Next < Given.size();) {
      unsigned First = Next;
      std::unique_ptr<Arg> Parsed =
          clang::getDriverOptTable().ParseOneArg(List, Next, Visible);
      if (!Parsed)
        Mistake = "the compiler flag " + Given[First] + " needs a value";
      else if (!takeSpecial(*Parsed))
        take(*Parsed, render(*Parsed, List), Given.slice(First, Next - First),
             For);
    }
  }

  /// Options that are acted on here and not passed along.
  bool takeSpecial(const Arg &Parsed) {
    switch (Parsed.getOption().getID()) {
    case OPT_INPUT:
      Read.Inputs.push_back(pathFrom(Read.Directory, Parsed.getValue()));
      return true;
    case OPT_Wp_COMMA:
    case OPT_Xpreprocessor:
      llvm::append_range(ForPreprocessor, Parsed.getValues());
      return true;
    case OPT_Xclang:
      llvm::append_range(ForFrontEnd, Parsed.getValues());
      return true;
    case OPT_x:
      Read.Language = Parsed.getValue();
      return true;
    case OPT_o:
      Read.Output = Parsed.getValue();
      return true;
    case OPT_include_pch:
      Read.PrecompiledHeaders.emplace_back(Parsed.getValue());
      return true;
    case OPT_working_directory:
      Read.Directory = pathFrom(Read.Directory, Parsed.getValue());
      return true;
    case OPT__param:
      keepForGcc({"--param", Parsed.getValue()});
      return true;
    case OPT_mllvm:
    case OPT_config:
      Read.Notes.push_back(("analysed without " +
                            Parsed.getSpelling().rtrim('=') + " " +
                            Parsed.getValue() + "; frames may differ")
                               .str());
      return true;
    default:
      return false;
    }
  }

  void take(const Arg &Parsed, Flag Canonical,
            llvm::ArrayRef<std::string> Written, Stage For) {
    const llvm::opt::Option &Known = Parsed.getOption();
    if (Written[0] == "-fcoroutines" || Written[0] == "-fcoroutines-ts") {
      Read.WantsCoroutines = true;
      return keepForGcc({"-fcoroutines"});
    }
    bool IsUnknown = Known.matches(OPT_UNKNOWN) || Known.hasFlag(Unsupported);
    if (reachesGcc(Known))
      keepForGcc(Canonical);
    // With --sysroot GCC would also look there for its own programs.
    else if (Known.matches(OPT__sysroot_EQ))
      keepForGcc({"-isysroot", Parsed.getValue()});
    else if (For == Stage::Driver && Written.size() == 1 &&
             reachesGcc(Written[0]) &&
             (Builder.Family != CompilerFamily::Clang ||
              !Known.matches(OPT_f_clang_Group)))
      keepForGcc({Written[0]});

    if (IsUnknown)
      return ignore(Written[0]);
    if (!reachesClang(Known))
      return;
    // GCC's profiles are not in a form that Clang reads.
    if (Builder.Family != CompilerFamily::Clang && isProfileFlag(Written[0]))
      return ignore(Written[0]);
    // Clang takes the option, but not GCC's two units at once.
    if (Known.matches(OPT_mfpmath_EQ) &&
        !llvm::is_contained({"sse", "387", "neon", "vfp"},
                            StringRef(Parsed.getValue())))
      return ignore(Written[0]);
    bool IsMacro = Known.matches(OPT_D) || Known.matches(OPT_U);
    std::string Shown =
        isIncludeOption(Known) ? "" : llvm::join(Canonical, IsMacro ? "" : " ");
    if (For == Stage::FrontEnd && !reachesGcc(Known)) {
      Flag Wrapped;
      for (const std::string &Word : Canonical)
        Wrapped.insert(Wrapped.end(), {"-Xclang", Word});
      Canonical = std::move(Wrapped);
    }
    keep(std::move(Canonical), std::move(Shown));
  }

  void keep(Flag Kept, std::string Shown) {
    Read.ForClang.push_back(std::move(Kept));
    if (!Shown.empty())
      Read.Shown.push_back(std::move(Shown));
  }

  void keepForGcc(Flag Kept) {
    // GCC would read a value that begins with '@' as a file of more flags.
    size_t Value = Kept.size() > 1 ? 0 : StringRef(Kept[0]).find('=') + 1;
    if (StringRef(Kept.back()).substr(Value).starts_with("@"))
      Kept.back().insert(Value, "./");
    Read.ForGcc.push_back(std::move(Kept));
  }

  void ignore(const std::string &Word) {
    if (isIrrelevant(Word) || isDialectFlag(Word) ||
        StringRef(Word).ltrim('-').starts_with("specs"))
      return;
    if (llvm::is_contained(Typed, Word) && !looksLikeGccFlag(Word))
      Mistake = "unknown compiler flag '" + Word + "'";
    Read.Ignored.push_back(Word);
  }

  BuildFlags Read;
  const Compiler &Builder;
  llvm::ArrayRef<std::string> Typed;
  WordList ForPreprocessor;
  WordList ForFrontEnd;
  std::string Mistake;
};

} // namespace

bool BuildFlags::hasFlag(StringRef Prefix) const {
  return llvm::any_of(ForClang, [&](const Flag &Each) {
    return StringRef(Each[0]).starts_with(Prefix);
  });
}

std::vector<std::string> flatten(llvm::ArrayRef<Flag> Flags) {
  std::vector<std::string> Words;
  for (const Flag &Each : Flags)
    llvm::append_range(Words, Each);
  return Words;
}

llvm::Expected<BuildFlags> readFlags(llvm::ArrayRef<std::string> Words,
                                     StringRef Directory,
                                     const Compiler &Builder,
                                     llvm::ArrayRef<std::string> Typed) {
  if (Builder.Family == CompilerFamily::Microsoft)
    return llvm::createStringError(
        "commands for cl and clang-cl are not supported");
  return FlagReader(Directory, Builder, Typed).run(Words);
}

} // namespace awaitlens
