#include "Frontend/Prescan.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Fewer tokens than this parse in well under a second.
constexpr size_t LargeUnit = 200'000;

constexpr std::array<StringRef, 5> Signs = {"co_await", "co_return", "co_yield",
                                            "coroutine_handle", "<coroutine>"};

class ScanAction : public PreprocessorFrontendAction {
public:
  bool IsLargeAndPlain = false;

private:
  void ExecuteAction() override {
    Preprocessor &Tokens = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = Tokens.getSourceManager();
    StringRef Main = Sources.getBufferData(Sources.getMainFileID());
    if (any_of(Signs, [&](StringRef Sign) { return Main.contains(Sign); }))
      return;

    const IdentifierInfo *Handle = Tokens.getIdentifierInfo("coroutine_handle");
    const IdentifierInfo *Import = Tokens.getIdentifierInfo("import");
    Tokens.SetMacroExpansionOnlyInDirectives();
    Tokens.EnterMainSourceFile();
    size_t Count = 0;
    Token Next;
    for (Tokens.Lex(Next); Next.isNot(tok::eof); Tokens.Lex(Next), ++Count) {
      if (Next.isAnnotation() ||
          Next.isOneOf(tok::kw_co_await, tok::kw_co_return, tok::kw_co_yield))
        return;
      const IdentifierInfo *Word = Next.getIdentifierInfo();
      if (Word == Handle || (Word == Import && Next.isAtStartOfLine()))
        return;
    }
    IsLargeAndPlain = Count >= LargeUnit;
  }
};

/// What a precompiled header or a module declares is not among the tokens.
bool readsCompiledCode(const CompilerInvocation &Invocation) {
  const HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  return !Invocation.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
         !Invocation.getFrontendOpts().ModuleFiles.empty() ||
         !Search.PrebuiltModuleFiles.empty() ||
         !Search.PrebuiltModulePaths.empty() || !Search.ModuleCachePath.empty();
}

} // namespace

bool canSkipParse(const CompilerInvocation &Invocation,
                  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  if (readsCompiledCode(Invocation))
    return false;
  DiagnosticConsumer Counter;
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.createVirtualFileSystem(std::move(Files), &Counter);
  Compiler.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
  ScanAction Scan;
  return Compiler.ExecuteAction(Scan) && Scan.IsLargeAndPlain;
}

} // namespace awaitlens
