#include "Shrink/Body.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include <set>

using namespace clang;

namespace awaitlens {

size_t Block::indexAt(unsigned Offset) const {
  return llvm::partition_point(
             Statements,
             [&](const Statement &Each) { return Each.Text.End <= Offset; }) -
         Statements.begin();
}

Body::Body(const FunctionDecl &Function, const Coroutine &Facts,
           UnitKnowledge &Unit)
    : Function(Function), Context(Function.getASTContext()), Tree(Function),
      Unit(Unit), Facts(Facts), Sources(Context.getSourceManager()),
      File(Sources.getFileID(Sources.getExpansionLoc(Function.getLocation()))),
      Text(Sources.getBufferData(File)) {
  const Stmt &Root = *Function.getBody();
  std::optional<Span> Whole = spanOf(Root.getSourceRange());
  if (!Whole)
    return;
  forEachWrittenNode(Root, [&](const Stmt &Node) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
      for (const Decl *Each : Declarations->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(Each))
          Locals.push_back(Named);
  });
  lex(*Whole);
  findBlocks(Root, nullptr, false);
  if (Unstructured)
    Blocks.clear();
}

std::optional<unsigned> Body::offsetOf(SourceLocation Where) const {
  auto [Holder, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Where));
  return Holder == File ? std::optional(Offset) : std::nullopt;
}

std::optional<Span> Body::spanOf(SourceRange Range) const {
  if (Range.isInvalid() || Sources.isMacroArgExpansion(Range.getBegin()))
    return std::nullopt;
  CharSourceRange Characters = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Context.getLangOpts());
  if (Characters.isInvalid() || !offsetOf(Characters.getBegin()))
    return std::nullopt;
  return Span{Sources.getFileOffset(Characters.getBegin()),
              Sources.getFileOffset(Characters.getEnd())};
}

Location Body::locationOf(unsigned Offset) const {
  return {Facts.Where.File, Sources.getLineNumber(File, Offset),
          Sources.getColumnNumber(File, Offset)};
}

uint64_t Body::sizeOf(const Expr &Value) const {
  QualType Type = Value.getType();
  if (Type.isNull() || Type->isPlaceholderType() || Type->isUndeducedType())
    return 0;
  return Context.getTypeSizeInCharsIfKnown(Type)
      .value_or(CharUnits())
      .getQuantity();
}

void Body::lex(Span Whole) {
  std::set<std::optional<unsigned>> Resolved;
  for (const auto &[Named, Uses] : Tree.allUses())
    for (const Expr *Use : Uses)
      if (Named && Use->getExprLoc().isFileID())
        Resolved.insert(offsetOf(Use->getExprLoc()));
  for (const NamedDecl *Each : Locals)
    Resolved.insert(offsetOf(Each->getLocation()));

  StringRef Buffer = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Buffer.begin(), Buffer.begin() + Whole.Begin, Buffer.end());
  bool Qualified = false;
  while (Tokens.empty() || Tokens.back().Text.End < Whole.End) {
    clang::Token Next;
    Raw.LexFromRawLexer(Next);
    unsigned Begin = Sources.getFileOffset(Next.getLocation());
    Tokens.push_back({{Begin, Begin + Next.getLength()},
                      Next.is(tok::raw_identifier) && !Qualified &&
                          !Resolved.contains(Begin)});
    Qualified = Next.isOneOf(tok::period, tok::arrow, tok::coloncolon);
  }
}

ArrayRef<Body::Token> Body::tokensIn(Span Part) const {
  auto From = [&](unsigned Offset) {
    return llvm::partition_point(ArrayRef(Tokens), [&](const Token &Each) {
      return Each.Text.Begin < Offset;
    });
  };
  return {From(Part.Begin), From(std::max(Part.Begin, Part.End))};
}

bool Body::hasDirective(Span Part) const {
  return llvm::any_of(tokensIn(Part), [&](const Token &Each) {
    return Text.text(Each.Text) == "#";
  });
}

std::optional<Span> Body::statementSpan(const Stmt &Node,
                                        unsigned Previous) const {
  CharSourceRange Range = Sources.getExpansionRange(Node.getSourceRange());
  std::optional<Span> Found = spanOf(Range.getAsRange());
  if (!Found || Found->Begin < Previous)
    return std::nullopt;
  // A macro that expands to nothing belongs to the statement after it.
  Span Gap{Previous, Found->Begin};
  if (!tokensIn(Gap).empty() && !hasDirective(Gap))
    Found->Begin = tokensIn(Gap).front().Text.Begin;
  ArrayRef<Token> After = tokensIn({Found->End, Tokens.back().Text.End});
  if (!After.empty() && Text.text(After.front().Text) == ";")
    Found->End = After.front().Text.End;
  return Found;
}

void Body::findBlocks(const Stmt &Node, const Block *Parent, bool Repeats) {
  Unstructured |=
      isa<LabelStmt, SwitchCase>(Node) && !Node.getBeginLoc().isMacroID();
  if (isa<Expr>(Node))
    return;
  if (const auto *Braces = dyn_cast<CompoundStmt>(&Node))
    if (Braces->getLBracLoc().isValid() && Braces->getLBracLoc().isFileID() &&
        Braces->getRBracLoc().isFileID() && spanOf(Braces->getSourceRange()))
      return addBlocks(*Braces, Parent, Repeats);
  Repeats |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node);
  for (const Stmt *Child : writtenChildren(Node))
    findBlocks(*Child, Parent, Repeats);
}

void Body::addBlocks(const CompoundStmt &Braces, const Block *Parent,
                     bool Repeats) {
  Span Whole = *spanOf(Braces.getSourceRange());
  Block Next{.Opening = {Whole.Begin, Whole.Begin + 1},
             .ScopeEnd = Whole.End,
             .Parent = Parent,
             .Repeats = Repeats};
  Block *Current = nullptr;
  unsigned Previous = Next.Opening.End;
  for (const Stmt *Node : Braces.body()) {
    while (const auto *Label = dyn_cast<SwitchCase>(Node)) {
      std::optional<Span> Keyword =
          spanOf({Label->getKeywordLoc(), Label->getColonLoc()});
      Unstructured |=
          !Keyword || !isa_and_nonnull<SwitchStmt>(Tree.parentOf(Braces));
      Next.Opening = Keyword.value_or(Span());
      Next.IsCase = true;
      Current = nullptr;
      Previous = Next.Opening.End;
      Node = Label->getSubStmt();
    }
    Unstructured |= isa<LabelStmt>(Node);
    if (std::optional<Span> Written = statementSpan(*Node, Previous)) {
      if (!Current)
        Current = &Blocks.emplace_back(Next);
      Current->Statements.push_back({Node, *Written, suspends(*Node)});
      Previous = Written->End;
    } else if (!isa<NullStmt>(Node)) {
      // One macro gave several statements, which no edit may separate.
      Unstructured |= !Current || !offsetOf(Node->getBeginLoc());
      if (Current) {
        Statement &Shared = Current->Statements.back();
        Shared.Suspends |= suspends(*Node);
        Shared.FromMacro = true;
      }
    }
    findBlocks(*Node, Current, false);
  }
}

const Block *Body::blockAround(Span Part) const {
  const Block *Innermost = nullptr;
  for (const Block &Each : Blocks)
    if (Each.text().Begin <= Part.Begin && Part.End <= Each.text().End &&
        (!Innermost || Each.Opening > Innermost->Opening))
      Innermost = &Each;
  return Innermost;
}

std::vector<unsigned> Body::mentions(const NamedDecl &Named, Span Scope) const {
  std::vector<unsigned> Found;
  for (const Expr *Use : Tree.usesOf(&Named))
    if (unsigned Offset = offsetOf(Use->getExprLoc()).value_or(Scope.End - 1);
        Scope.contains(Offset))
      Found.push_back(Offset);
  // The tree shows a pasted name only if this configuration compiles it.
  auto Leads = hasDirective(Scope) || varyingMacro(Scope) ? &Macros::mayBegin
                                                          : &Macros::mayName;
  if (Named.getIdentifier())
    for (const Token &Each : tokensIn(Scope))
      if (Each.UnresolvedName &&
          (Unit.Defined.*Leads)(Text.text(Each.Text), Named.getName()))
        Found.push_back(Each.Text.Begin);
  llvm::sort(Found);
  return Found;
}

unsigned Body::lastLiveState(const NamedDecl &Named) const {
  Location Declared = locationOf(offsetOf(Named.getLocation()).value_or(0));
  auto IsNeeded = [&](const LiveVariable &Live) {
    return Live.Reason != LiveReason::Destructor &&
           Facts.Variables[Live.Id].Where == Declared;
  };
  for (const State &Each : llvm::reverse(Facts.States))
    if (llvm::any_of(Each.Live, IsNeeded))
      return Sources.getFileOffset(
          Sources.translateLineCol(File, Each.Where.Line, Each.Where.Column));
  return 0;
}

std::optional<std::string> Body::varyingMacro(Span Part) const {
  for (const Token &Each : tokensIn(Part))
    if (Each.UnresolvedName && Unit.Defined.varies(Text.text(Each.Text)))
      return Text.text(Each.Text).str();
  return std::nullopt;
}

} // namespace awaitlens
