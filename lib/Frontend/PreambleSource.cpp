#include "Frontend/PreambleSource.h"

#include "Frontend/Invocation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlens {

/// The others keep state that a precompiled header lacks, or that is not known
/// to survive in one.
static bool allowsPreamble(const CompilerInvocation &Invocation) {
  const LangOptions &Language = Invocation.getLangOpts();
  InputKind Input = Invocation.getFrontendOpts().Inputs.front().getKind();
  return Input.getLanguage() == Language::CXX && !Input.isPreprocessed() &&
         !Input.isHeaderUnit() && !readsCompiledCode(Invocation) &&
         Invocation.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         Invocation.getPreprocessorOpts().RemappedFiles.empty() &&
         !Language.MicrosoftExt && !Language.MSVCCompat &&
         !Language.DelayedTemplateParsing && !Language.OpenMP &&
         !Language.ModulesCodegen && !Language.BuildingPCHWithObjectFile;
}

bool runOnIncludes(FrontendAction &Action, UnitCommand Command,
                   ArrayRef<std::string> Includes,
                   const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  namespace path = llvm::sys::path;
  Command.File = (path::parent_path(Command.File) + "/awaitlens-preamble" +
                  path::extension(Command.File))
                     .str();
  if (Files->setCurrentWorkingDirectory(Command.Directory))
    return false;
  DiagnosticConsumer Counter;
  std::shared_ptr<CompilerInvocation> Invocation =
      createAnalysisInvocation(Command, Files, Counter, Command.Notes);
  if (!Invocation || !allowsPreamble(*Invocation))
    return false;
  std::string Text;
  for (const std::string &Name : Includes)
    Text += "#include " + Name + "\n";
  Invocation->getPreprocessorOpts().addRemappedFile(
      Command.File, llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getLangOpts().CompilingPCH = true;
  // They would be instantiated before the unit's own declarations are seen, and
  // their code would come in another order.
  Invocation->getLangOpts().PCHInstantiateTemplates = false;

  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem(Files, &Counter);
  Compiler.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
  return Compiler.ExecuteAction(Action);
}

} // namespace awaitlens
