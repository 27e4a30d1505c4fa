#include "Shrink/Macros.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace awaitlens {

Macros::Macros(const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  llvm::DenseSet<const void *> Seen;
  for (unsigned Index = 1; Index < Sources.local_sloc_entry_size(); ++Index)
    if (const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
        Entry.isFile() && Entry.getFile().getContentCache().OrigEntry &&
        Seen.insert(&Entry.getFile().getContentCache()).second)
      read(Context, Sources.getFileID(
                        SourceLocation::getFromRawEncoding(Entry.getOffset())));
}

void Macros::read(const ASTContext &Context, FileID File) {
  const SourceManager &Sources = Context.getSourceManager();
  bool IsSystem = Sources.isInSystemHeader(Sources.getLocForStartOfFile(File));
  if (IsSystem && !Sources.getBufferData(File).contains("NDEBUG"))
    return;
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources,
            Context.getLangOpts());
  // The words of the present directive, and how deep it lies in conditions.
  SmallVector<StringRef> Words;
  bool InDirective = false, HasGuard = false;
  // Where a macro's parameters end among the words.
  size_t BodyStart = 2;
  bool InParameters = false;
  int Depth = 0, Directives = 0;
  std::optional<int> DebugDepth;
  for (Token Next; Raw.LexFromRawLexer(Next), true;) {
    if (!Next.isAtStartOfLine() && !Next.is(tok::eof)) {
      if (InDirective && Next.is(tok::raw_identifier))
        Words.push_back(Next.getRawIdentifier());
      else if (Next.is(tok::l_paren))
        InParameters = Words.size() == 2 && !Next.hasLeadingSpace();
      else if (Next.is(tok::r_paren) && std::exchange(InParameters, false))
        BodyStart = Words.size();
      continue;
    }
    if (!Words.empty()) {
      HasGuard |= Directives++ == 0 && Words.front() == "ifndef";
      Depth += Words.front().starts_with("if") - (Words.front() == "endif");
      if (DebugDepth > Depth)
        DebugDepth.reset();
      if (!DebugDepth && Words.front().contains("if") &&
          llvm::is_contained(Words, "NDEBUG"))
        DebugDepth = Depth;
    }
    if (Words.size() > 1 && Words.front() == "define" &&
        (!IsSystem || DebugDepth)) {
      Definitions &Named = Known[Words[1]];
      for (StringRef Each : llvm::drop_begin(Words, BodyStart))
        if (!llvm::is_contained(ArrayRef(Words).slice(2, BodyStart - 2), Each))
          Named.Words.insert(Each);
      Named.IsConditional |= DebugDepth || Depth > HasGuard;
    }
    if (Next.is(tok::eof))
      return;
    Words.clear();
    BodyStart = 2;
    InDirective = Next.is(tok::hash);
  }
}

bool Macros::leadsTo(StringRef Word,
                     llvm::function_ref<bool(StringRef)> Matches) const {
  llvm::SmallSetVector<StringRef, 8> Reached;
  Reached.insert(Word);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (auto Found = Known.find(Reached[Next]); Found != Known.end())
      Reached.insert_range(Found->second.Words.keys());
  return llvm::any_of(Reached, Matches);
}

bool Macros::mayName(StringRef Word, StringRef Name) const {
  return leadsTo(Word, [&](StringRef Each) { return Each == Name; });
}

bool Macros::mayBegin(StringRef Word, StringRef Name) const {
  return leadsTo(Word, [&](StringRef Each) { return Name.starts_with(Each); });
}

bool Macros::varies(StringRef Word) const {
  return leadsTo(Word, [&](StringRef Each) {
    auto Found = Known.find(Each);
    return Found != Known.end() && Found->second.IsConditional;
  });
}

bool Macros::varies(const FunctionDecl &Function) const {
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  CharSourceRange Range = Sources.getExpansionRange(
      (Pattern ? *Pattern : Function).getSourceRange());
  std::string Text =
      Lexer::getSourceText(Range, Sources, Context.getLangOpts()).str();
  Lexer Raw(Range.getBegin(), Context.getLangOpts(), Text.data(), Text.data(),
            Text.data() + Text.size());
  for (Token Next; !Raw.LexFromRawLexer(Next);)
    if (Next.is(tok::hash) ||
        (Next.is(tok::raw_identifier) && varies(Next.getRawIdentifier())))
      return true;
  return false;
}

} // namespace awaitlens
