#include "Frontend/Prescan.h"

#include "Frontend/Invocation.h"
#include "Frontend/UserFiles.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include <set>

using namespace clang;

namespace awaitlens {
namespace {

/// Fewer tokens than this parse in well under a second.
constexpr size_t LargeUnit = 200'000;

/// Finds the names that a list of parameters and then a body may follow. A
/// name too many costs a parse, and one too few would cost a finding.
class DefinitionScan {
public:
  void see(const Token &Next) {
    std::vector<StringRef> &Names = Pending.back();
    if (Next.is(tok::kw_operator))
      Names.emplace_back("operator");
    if (Next.isOneOf(tok::l_paren, tok::less) && !Previous.empty())
      Names.push_back(Previous);
    // A name may stand in parentheses, to hide it from a macro.
    if (Next.isNot(tok::r_paren))
      Previous =
          Next.is(tok::identifier) ? Next.getIdentifierInfo()->getName() : "";

    if (Next.is(tok::l_brace))
      Defined.insert(Names.begin(), Names.end());
    if (Next.isOneOf(tok::l_brace, tok::r_brace, tok::semi))
      Names.clear();
    else if (Next.is(tok::l_paren))
      Pending.emplace_back();
    else if (Next.is(tok::r_paren) && Pending.size() > 1)
      Pending.pop_back();
  }

  std::set<StringRef> Defined;

private:
  StringRef Previous;
  /// For each open parenthesis, the names since the last statement.
  std::vector<std::vector<StringRef>> Pending{1};
};

class ScanAction : public PreprocessorFrontendAction {
public:
  explicit ScanAction(StringRef Root) : Root(Root) {}

  std::optional<PlainUnit> Found;

private:
  void ExecuteAction() override {
    Preprocessor &Tokens = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = Tokens.getSourceManager();
    if (mentionsCoroutines(Sources.getBufferData(Sources.getMainFileID())))
      return;

    const IdentifierInfo *Handle = Tokens.getIdentifierInfo("coroutine_handle");
    const IdentifierInfo *Import = Tokens.getIdentifierInfo("import");
    keepForcedHeadersTheUsers(Tokens);
    Tokens.EnterMainSourceFile();
    size_t Count = 0;
    DefinitionScan Definitions;
    Token Next;
    for (Tokens.Lex(Next); Next.isNot(tok::eof); Tokens.Lex(Next), ++Count) {
      if (Next.isAnnotation() ||
          Next.isOneOf(tok::kw_co_await, tok::kw_co_return, tok::kw_co_yield))
        return;
      const IdentifierInfo *Word = Next.getIdentifierInfo();
      if (Word == Handle || (Word == Import && Next.isAtStartOfLine()))
        return;
      if (!Sources.isInSystemHeader(Next.getLocation()))
        Definitions.see(Next);
    }
    if (Count >= LargeUnit)
      Found = {{Definitions.Defined.begin(), Definitions.Defined.end()},
               digestUserFiles(Sources, Root)};
  }

  StringRef Root;
};

} // namespace

bool mentionsCoroutines(StringRef Source) {
  constexpr std::array<StringRef, 5> Signs = {
      "co_await", "co_return", "co_yield", "coroutine_handle", "<coroutine>"};
  return any_of(Signs, [&](StringRef Sign) { return Source.contains(Sign); });
}

std::optional<PlainUnit>
scanPlainUnit(const CompilerInvocation &Invocation,
              IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files, StringRef Root) {
  // What a precompiled header or a module declares is not among the tokens.
  if (readsCompiledCode(Invocation))
    return std::nullopt;
  DiagnosticConsumer Counter;
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.createVirtualFileSystem(std::move(Files), &Counter);
  Compiler.createDiagnostics(&Counter, /*ShouldOwnClient=*/false);
  ScanAction Scan(Root);
  return Compiler.ExecuteAction(Scan) ? std::move(Scan.Found) : std::nullopt;
}

} // namespace awaitlens
