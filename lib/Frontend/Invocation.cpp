#include "Frontend/Invocation.h"

#include "clang/Basic/Version.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlens {
namespace {

void removeSideEffects(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = {};
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.OutputFile.clear();
  Frontend.ModuleOutputPath.clear();
  Frontend.StatsFile.clear();
  Frontend.TimeTracePath.clear();
  Frontend.Plugins.clear();
  Frontend.AddPluginActions.clear();
  Frontend.ShowStats = false;
  Frontend.DisableFree = false;

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.IgnoreWarnings = true;
  // This also keeps the count of errors off stderr.
  Diagnostics.ShowCarets = false;

  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  CodeGen.PassPlugins.clear();
  // The counters of --coverage change frames, so only its output goes.
  if (!CodeGen.CoverageNotesFile.empty())
    CodeGen.CoverageNotesFile = "/dev/null";
  CodeGen.CoverageMapping = false;
  CodeGen.TimePasses = false;
  CodeGen.DisableFree = false;
}

/// Lines and columns in the IR, and no other debug information.
void keepSourcePositions(CodeGenOptions &CodeGen) {
  CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  CodeGen.DebugColumnInfo = true;
  CodeGen.DebugKeyInstructions = false;
  CodeGen.DiscardValueNames = false;
  CodeGen.VerifyModule = false;
}

bool removeLto(CodeGenOptions &CodeGen) {
  bool WasOn = CodeGen.PrepareForLTO || CodeGen.PrepareForThinLTO;
  CodeGen.PrepareForLTO = CodeGen.PrepareForThinLTO = false;
  CodeGen.LTOUnit = CodeGen.FatLTO = CodeGen.UnifiedLTO = false;
  CodeGen.WholeProgramVTables = CodeGen.VirtualFunctionElimination = false;
  return WasOn;
}

std::string optimizationFlag(const CodeGenOptions &CodeGen) {
  if (CodeGen.OptimizeSize != 0)
    return CodeGen.OptimizeSize == 1 ? "-Os" : "-Oz";
  return "-O" + std::to_string(CodeGen.OptimizationLevel);
}

/// A relative path starts at the program's folder, wherever that was moved to.
std::string installedPath(StringRef Configured) {
  SmallString<256> Path = Configured;
  std::string Program = llvm::sys::fs::getMainExecutable("awaitlens", nullptr);
  llvm::sys::path::make_absolute(llvm::sys::path::parent_path(Program), Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

} // namespace

const char *builtinClang() {
  static const std::string Path = installedPath(AWAITLENS_CLANG);
  return Path.c_str();
}

std::shared_ptr<CompilerInvocation> createAnalysisInvocation(
    const UnitCommand &Command, IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
    DiagnosticConsumer &Errors, std::vector<std::string> &Notes) {
  static const std::string Resources = installedPath(AWAITLENS_RESOURCE_DIR);
  // The program is not run. Its path tells the driver where libc++ is.
  std::vector<const char *> Words = {builtinClang()};
  for (const std::string &Flag : Command.Flags)
    Words.push_back(Flag.c_str());
  // -w leaves the warnings that are errors by default, such as narrowing, which
  // the build's compiler or its dropped warning flags may allow.
  Words.insert(Words.end(), {"-w", "-Wno-everything", "-resource-dir",
                             Resources.c_str(), Command.File.c_str()});

  DiagnosticOptions Quiet;
  CreateInvocationOptions How;
  How.VFS = std::move(Files);
  How.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), Quiet, &Errors, /*ShouldOwnClient=*/false);
  How.Diags->setIgnoreAllWarnings(true);
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(Words, How);
  if (!Invocation || How.Diags->hasErrorOccurred())
    return nullptr;

  removeSideEffects(*Invocation);
  keepSourcePositions(Invocation->getCodeGenOpts());
  if (removeLto(Invocation->getCodeGenOpts()))
    Notes.emplace_back("analysed without LTO; frames laid out at link time may "
                       "differ");
  return Invocation;
}

bool readsCompiledCode(const CompilerInvocation &Invocation) {
  const HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  return !Invocation.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
         !Invocation.getFrontendOpts().ModuleFiles.empty() ||
         !Search.PrebuiltModuleFiles.empty() ||
         !Search.PrebuiltModulePaths.empty() || !Search.ModuleCachePath.empty();
}

Toolchain describeToolchain(const CompilerInvocation &Invocation) {
  return {"clang " CLANG_VERSION_STRING,
          optimizationFlag(Invocation.getCodeGenOpts()),
          Invocation.getTargetOpts().Triple,
          LangStandard::getLangStandardForKind(Invocation.getLangOpts().LangStd)
              .getName()};
}

} // namespace awaitlens
