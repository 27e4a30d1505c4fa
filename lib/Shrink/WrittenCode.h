// Walks over statements as they were written.
#ifndef AWAITLENS_SHRINK_WRITTENCODE_H
#define AWAITLENS_SHRINK_WRITTENCODE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class Decl;
class Expr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace awaitlens {

/// Without the calls that the compiler adds to a co_await or a co_return.
llvm::SmallVector<const clang::Stmt *, 4> writtenChildren(const clang::Stmt &);

/// Visits Root and what is below it, but not the bodies of lambdas.
void forEachWrittenNode(const clang::Stmt &Root,
                        llvm::function_ref<void(const clang::Stmt &)> Visit);
bool anyWrittenNode(const clang::Stmt &Root,
                    llvm::function_ref<bool(const clang::Stmt &)> Matches);

bool suspends(const clang::Stmt &Root);

/// A function's body and member initialisers, with the lambdas in them.
class SyntaxTree {
public:
  explicit SyntaxTree(const clang::FunctionDecl &Definition);

  const clang::Stmt *parentOf(const clang::Stmt &Node) const {
    return Parents.lookup(&Node);
  }
  /// The expressions that name it. A null declaration stands for `this`.
  llvm::SmallVector<const clang::Expr *, 4>
  usesOf(const clang::Decl *Named) const {
    return Uses.lookup(Named);
  }
  const auto &allUses() const { return Uses; }

private:
  void add(const clang::Stmt &Node);

  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *, 4>>
      Uses;
};

} // namespace awaitlens

#endif
