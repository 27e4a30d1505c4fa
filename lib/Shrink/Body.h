// A coroutine's body as runs of statements, each with its place in the file.
#ifndef AWAITLENS_SHRINK_BODY_H
#define AWAITLENS_SHRINK_BODY_H

#include "Extract/Addresses.h"
#include "Model/Coroutine.h"
#include "Shrink/Macros.h"
#include "Shrink/Rewriter.h"
#include "Shrink/WrittenCode.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <deque>

namespace clang {
class ASTContext;
class CompoundStmt;
class NamedDecl;
class SourceManager;
} // namespace clang

namespace awaitlens {

struct Statement {
  const clang::Stmt *Node = nullptr;
  /// With its semicolon.
  Span Text;
  bool Suspends = false;
  /// Its text stands for more statements than Node.
  bool FromMacro = false;
};

/// The statements between two braces, or after one `case` label.
struct Block {
  std::vector<Statement> Statements;
  /// The opening brace, or the label up to its colon.
  Span Opening;
  /// Where the names that it declares go out of scope.
  unsigned ScopeEnd = 0;
  bool IsCase = false;
  const Block *Parent = nullptr;
  /// It may run several times for one run of its parent.
  bool Repeats = false;

  Span text(size_t First, size_t Last) const {
    return {Statements[First].Text.Begin, Statements[Last].Text.End};
  }
  Span text() const { return text(0, Statements.size() - 1); }
  /// The first statement that ends after Offset.
  size_t indexAt(unsigned Offset) const;
};

/// What the bodies of one unit share.
struct UnitKnowledge {
  UnitKnowledge(clang::ASTContext &Context, const AnalysisOptions &Options)
      : Defined(Context), Kept(Context, Options, [this](const auto &Function) {
          return Defined.varies(Function);
        }) {}

  Macros Defined;
  Addresses Kept;
};

class Body {
public:
  Body(const clang::FunctionDecl &Function, const Coroutine &Facts,
       UnitKnowledge &Unit);

  const clang::FunctionDecl &Function;

  const clang::ASTContext &Context;
  const SyntaxTree Tree;

  /// None of them is empty. A body with labels has none, since a jump could
  /// then enter any stretch of it.
  const std::deque<Block> &blocks() const { return Blocks; }
  /// The innermost block whose statements cover Text, or null.
  const Block *blockAround(Span Text) const;

  /// Absent for a place in another file.
  std::optional<unsigned> offsetOf(clang::SourceLocation Where) const;
  /// Absent unless the range is whole tokens of this file.
  std::optional<Span> spanOf(clang::SourceRange Range) const;
  Location locationOf(unsigned Offset) const;
  /// 0 for an expression that is no object, such as the name of a method.
  uint64_t sizeOf(const clang::Expr &Value) const;
  const Rewriter &rewriter() const { return Text; }

  /// The sorted places in Scope that name it. Text that the preprocessor drops
  /// counts too, because another build may keep it.
  std::vector<unsigned> mentions(const clang::NamedDecl &Named,
                                 Span Scope) const;
  /// The last suspension at which its value is needed, or 0.
  unsigned lastLiveState(const clang::NamedDecl &Named) const;
  /// Of a local, or of the prvalue that initialises a temporary.
  Whereabouts addressOf(const auto &Object) const {
    return Unit.Kept.of(Function, Object);
  }
  /// A macro in it that another configuration defines in another way.
  std::optional<std::string> varyingMacro(Span Part) const;
  bool hasDirective(Span Part) const;

private:
  struct Token {
    Span Text;
    /// An identifier that is neither qualified nor known to the syntax tree.
    bool UnresolvedName = false;
  };

  void lex(Span Whole);
  llvm::ArrayRef<Token> tokensIn(Span Part) const;
  std::optional<Span> statementSpan(const clang::Stmt &Node,
                                    unsigned Previous) const;
  void findBlocks(const clang::Stmt &Node, const Block *Parent, bool Repeats);
  void addBlocks(const clang::CompoundStmt &Braces, const Block *Parent,
                 bool Repeats);

  UnitKnowledge &Unit;
  const Coroutine &Facts;
  const clang::SourceManager &Sources;
  clang::FileID File;
  Rewriter Text;
  std::vector<Token> Tokens;
  std::vector<const clang::NamedDecl *> Locals;
  std::deque<Block> Blocks;
  bool Unstructured = false;
};

} // namespace awaitlens

#endif
