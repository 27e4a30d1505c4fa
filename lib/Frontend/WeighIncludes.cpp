#include "Frontend/WeighIncludes.h"

#include "Frontend/PreambleSource.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace awaitlens {
namespace {

/// Begins a new weight at each include of the main file.
class IncludeWatch : public PPCallbacks {
public:
  IncludeWatch(const SourceManager &Sources,
               std::vector<IncludeWeight> &Weights)
      : Sources(Sources), Weights(Weights) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (Sources.isWrittenInMainFile(Hash))
      Weights.push_back({Weights.back().Tokens, Weights.back().MentionsHandle});
    if (File && Seen.insert(*File).second)
      Weights.back().Files.emplace_back(
          Sources.getFileManager().getCanonicalName(*File));
  }

private:
  const SourceManager &Sources;
  std::vector<IncludeWeight> &Weights;
  llvm::DenseSet<const FileEntry *> Seen;
};

struct WeighAction : PreprocessorFrontendAction {
  void ExecuteAction() override {
    Preprocessor &Tokens = getCompilerInstance().getPreprocessor();
    Tokens.addPPCallbacks(
        std::make_unique<IncludeWatch>(Tokens.getSourceManager(), Weights));
    Tokens.SetMacroExpansionOnlyInDirectives();
    const IdentifierInfo *Handle = Tokens.getIdentifierInfo("coroutine_handle");
    Tokens.EnterMainSourceFile();
    Token Next;
    for (Tokens.Lex(Next); Next.isNot(tok::eof); Tokens.Lex(Next)) {
      ++Weights.back().Tokens;
      Weights.back().MentionsHandle |=
          Next.is(tok::identifier) && Next.getIdentifierInfo() == Handle;
    }
  }

  std::vector<IncludeWeight> Weights{1};
};

} // namespace

std::vector<IncludeWeight>
weighIncludes(const UnitCommand &Command, ArrayRef<std::string> Includes,
              const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  WeighAction Weigh;
  if (!runOnIncludes(Weigh, Command, Includes, Files))
    return {};
  assert(Weigh.Weights.size() == Includes.size() + 1);
  return std::move(Weigh.Weights);
}

} // namespace awaitlens
