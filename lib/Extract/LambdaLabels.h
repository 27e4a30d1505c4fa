// Names a lambda after the variable, member or call that takes it.
#ifndef AWAITLENS_EXTRACT_LAMBDALABELS_H
#define AWAITLENS_EXTRACT_LAMBDALABELS_H

#include "Extract/Describe.h"
#include "llvm/ADT/DenseSet.h"

namespace awaitlens {

class LambdaLabels {
public:
  explicit LambdaLabels(Describer &Words) : Words(Words) {}

  /// As Coroutine::Label. Absent when nothing takes it.
  std::optional<std::string> labelOf(const clang::CXXMethodDecl &CallOperator);

private:
  void search(const clang::Decl &Declared);
  /// Taker receives the value of Node.
  void search(const clang::Stmt *Node, std::string Taker);

  Describer &Words;
  llvm::DenseSet<const clang::DeclContext *> Searched;
  llvm::DenseMap<const clang::CXXRecordDecl *, std::string> Takers;
};

} // namespace awaitlens

#endif
