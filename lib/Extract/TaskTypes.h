// What a coroutine's return type says about the coroutine.
#ifndef AWAITLENS_EXTRACT_TASKTYPES_H
#define AWAITLENS_EXTRACT_TASKTYPES_H

#include "Extract/Catalogue.h"
#include "Model/Coroutine.h"

namespace awaitlens {

struct TaskType {
  StartKind Start = StartKind::Unknown;
  /// Destroying it ends the coroutine, or is not known to let it run on.
  bool Cancels = true;
  /// Destroying it frees a finished coroutine's frame.
  bool OwnsFrame = false;
  /// Null if it is not known.
  const clang::CXXRecordDecl *Promise = nullptr;
};

class TaskTypes {
public:
  TaskTypes(clang::ASTContext &Context, Catalogue &Models);

  /// Learns a promise type, which may be chosen by more than the return type.
  void noteCoroutine(const clang::FunctionDecl &Function);
  /// Absent for a type that no coroutine can return.
  std::optional<TaskType> find(clang::QualType Type);

private:
  std::optional<TaskType> examine(const clang::CXXRecordDecl &Class);

  Catalogue &Models;
  /// By the return type's class or template. Null where it has no definition.
  llvm::DenseMap<const clang::Decl *, const clang::CXXRecordDecl *> Promises;
  llvm::DenseMap<const clang::Decl *, std::optional<TaskType>> Known;
};

bool isHandle(clang::QualType Type);
/// The T of a Task<T>, if it has one.
clang::QualType valueTypeOf(clang::QualType Task);
/// Whether the awaiter is always ready, or always declines to suspend.
bool neverSuspends(const clang::CoroutineSuspendExpr &Await);
StartKind startOf(const clang::CXXRecordDecl *Promise);

} // namespace awaitlens

#endif
