#include "InputOptions.h"

#include "Driver/Output.h"
#include "Driver/Paths.h"
#include "Policy/Policy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"

using llvm::createStringError;

namespace awaitlens {
namespace {

llvm::Error readMebibytes(const Arguments &Given, llvm::StringRef Name,
                          std::optional<uint64_t> &Bytes) {
  if (llvm::Error Invalid = Given.readBytes(Name, Bytes, 1 << 20))
    return Invalid;
  return Bytes == 0 ? Given.invalid(Name, "a size above 0")
                    : llvm::Error::success();
}

std::string defaultCacheFolder() {
  llvm::SmallString<256> Folder;
  if (!llvm::sys::path::cache_directory(Folder))
    return "";
  llvm::sys::path::append(Folder, "awaitlens");
  return std::string(Folder);
}

llvm::Expected<std::string> findProgram(const Arguments &Given,
                                        llvm::StringRef Option) {
  std::string Name = Given.value(Option);
  if (Name.empty())
    return Given.invalid(Option, "a program");
  llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Name);
  if (!Found || !llvm::sys::fs::can_execute(*Found))
    return createStringError(Option + ": cannot find the program " + Name);
  return pathFrom(realPath("."), *Found);
}

llvm::Expected<CompilerChoice> readCompilerChoice(const Arguments &Given) {
  CompilerChoice Choice{Given.has("--build-compiler"),
                        Given.has("--builtin-clang")};
  if (Choice.BuiltinClang + Given.has("--gcc") + Given.has("--clang") > 1)
    return createStringError(
        "give only one of --gcc, --clang and --builtin-clang");
  if (Given.has("--gcc"))
    Choice.Gcc.emplace();
  if (!Given.value("--gcc").empty())
    if (llvm::Error Missing = findProgram(Given, "--gcc").moveInto(Choice.Gcc))
      return Missing;
  if (Given.has("--clang"))
    if (llvm::Error Missing =
            findProgram(Given, "--clang").moveInto(Choice.Clang))
      return Missing;
  return Choice;
}

} // namespace

Option rootOption() {
  return {"--root", "DIR",
          "The folder to which paths are relative (default: the checkout)"};
}

Option builtinClangOption() {
  return {"--builtin-clang", "",
          "Judge the built-in Clang's frames, whatever builds the project"};
}

OptionGroup ruleOptions() {
  return {
      "Rules",
      {{"--checks", "GLOBS", "Turn rules on and off, as in '-*,dangling-*'"},
       {"--strict", "",
        "Also report what is unproven, or only happens on destruction or an "
        "exception"},
       {"--max-frame-size", "BYTES", "Report each frame that is larger"},
       {"--config", "FILE",
        "Use this in place of the nearest .awaitlens.yaml"}}};
}

std::vector<OptionGroup> withInputOptions(std::vector<Option> Own) {
  return {
      {"Options", std::move(Own)},
      {"Input",
       {{"-p", "DIR",
         "A compilation database, or its folder (default: the nearest above)"},
        {"--from", "FILE", "Read a saved result in place of analysing"},
        {"--exclude", "GLOB", "Skip the units that match; may be repeated"},
        {"--extra-arg", "FLAG",
         "Add a compiler flag at the end; may be repeated"},
        {"--extra-arg-before", "FLAG", "Add one at the start"},
        {"--header-filter", "REGEX",
         "Report on only those headers whose paths match"},
        {"--system-headers", "", "Report on system headers too"},
        rootOption()}},
      {"Frames (default: those of the build's compiler)",
       {{"--build-compiler", "", "Run the database's compiler, wherever it is"},
        builtinClangOption(),
        {.Name = "--gcc",
         .Value = "PATH",
         .Help = "Take the frames from GCC (default: the build's, or g++)",
         .ValueIsOptional = true},
        {"--clang", "PATH", "Take the frames from this Clang, 18 to 23"},
        {"--stack", "",
         "Also measure the native stack, at a whole compile's cost"}}},
      ruleOptions(),
      {"Running",
       {{.Name = "-j",
         .Value = "N",
         .Help = "Analyse N units at a time (default: the cores)",
         .Alias = "--jobs"},
        {"--timeout", "SECONDS", "Fail a unit that takes longer"},
        {"--memory-limit", "SIZE", "Fail a unit that takes more, as in 2G"},
        {"--shard", "K/N", "Analyse only the Kth of N parts, for merge"},
        {"--cache-dir", "DIR", "The cache (default: ~/.cache/awaitlens)"},
        {"--cache-size", "SIZE", "The limit of the cache (default: 1G)"},
        {"--no-cache", "", "Neither read nor write the cache"},
        {.Name = "-v",
         .Help = "Print the root, and how many units came from the cache",
         .Alias = "--verbose"}}}};
}

llvm::Error checkFitsSavedResult(const Arguments &Given) {
  for (llvm::StringRef Name :
       {"-p", "--exclude", "--extra-arg", "--extra-arg-before",
        "--header-filter", "--gcc", "--clang", "--build-compiler", "--stack",
        "--shard"})
    if (Given.has(Name))
      return createStringError("--from analyses nothing, so it takes no " +
                               Name);
  return llvm::Error::success();
}

llvm::Expected<ProjectInput>
readProjectInput(const Arguments &Given, llvm::ArrayRef<std::string> Paths) {
  ProjectInput Input{.Database = Given.value("-p"),
                     .Paths = Paths,
                     .Flags = Given.CompilerFlags,
                     .ExtraFlagsBefore = Given.values("--extra-arg-before"),
                     .ExtraFlags = Given.values("--extra-arg"),
                     .Excluded = Given.values("--exclude"),
                     .Root = Given.value("--root"),
                     .ConfigFile = Given.value("--config"),
                     .Options = {.Stack = Given.has("--stack"),
                                 .SystemHeaders = Given.has("--system-headers"),
                                 .DumpFlow = Given.value("--dump-flow")}};
  if (Given.has("--header-filter")) {
    Input.Options.HeaderFilter = Given.value("--header-filter");
    if (std::string Cause;
        !llvm::Regex(*Input.Options.HeaderFilter).isValid(Cause))
      return createStringError("--header-filter: " + Cause);
  }
  if (llvm::Error Invalid = readCompilerChoice(Given).moveInto(Input.Compilers))
    return Invalid;
  return Input;
}

llvm::Error readRuleSettings(const Arguments &Given, RuleSettings &Settings) {
  if (Given.has("--checks"))
    Settings.Checks = llvm::join(Given.values("--checks"), ",");
  Settings.Strict |= Given.has("--strict");
  if (llvm::Error Invalid = validateChecks(Settings.Checks.value_or("")))
    return Invalid;
  return Given.readBytes("--max-frame-size", Settings.MaxFrameSize);
}

llvm::Expected<RunOptions> readRunOptions(const Arguments &Given) {
  RunOptions Options;
  WorkerLimits &Limits = Options.Limits;
  Limits.Jobs = 0;
  if (llvm::Error Invalid = Given.readNumber("-j", Limits.Jobs))
    return Invalid;
  if (Limits.Jobs == 0)
    Limits.Jobs = llvm::hardware_concurrency().compute_thread_count();
  if (Given.has("--timeout") &&
      !(llvm::to_float(llvm::StringRef(Given.value("--timeout")).rtrim('s'),
                       Limits.Seconds.emplace()) &&
        *Limits.Seconds > 0))
    return Given.invalid("--timeout", "a number of seconds above 0");
  if (llvm::Error Invalid =
          readMebibytes(Given, "--memory-limit", Limits.MemoryBytes))
    return Invalid;
  std::optional<uint64_t> CacheBytes;
  if (llvm::Error Invalid = readMebibytes(Given, "--cache-size", CacheBytes))
    return Invalid;
  Options.CacheBytes = CacheBytes.value_or(Options.CacheBytes);
  if (!Given.has("--no-cache"))
    Options.CacheFolder = Given.has("--cache-dir") ? Given.value("--cache-dir")
                                                   : defaultCacheFolder();
  for (const std::string &Path : Given.outputs())
    if (wouldReplace(Path))
      Options.Outputs.push_back(realPath(Path));
  return Options;
}

} // namespace awaitlens
