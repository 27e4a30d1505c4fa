// What the project's macros may stand for, in any configuration.
#ifndef AWAITLENS_SHRINK_MACROS_H
#define AWAITLENS_SHRINK_MACROS_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace awaitlens {

/// Reads every `#define` of the user's files, also those that an `#if` skips.
/// Of the system's, it reads those that `NDEBUG` decides.
class Macros {
public:
  explicit Macros(const clang::ASTContext &Context);

  /// Whether the word is Name, or is a macro that can bring it about.
  bool mayName(llvm::StringRef Word, llvm::StringRef Name) const;
  /// The same for any start of Name, to which `##` could add the rest.
  bool mayBegin(llvm::StringRef Word, llvm::StringRef Name) const;
  /// Whether it is a macro, or uses one, that another configuration defines in
  /// another way.
  bool varies(llvm::StringRef Word) const;
  /// Whether its text has such a macro, or a directive.
  bool varies(const clang::FunctionDecl &Function) const;

private:
  struct Definitions {
    llvm::StringSet<> Words;
    bool IsConditional = false;
  };

  void read(const clang::ASTContext &Context, clang::FileID File);
  bool leadsTo(llvm::StringRef Word,
               llvm::function_ref<bool(llvm::StringRef)> Matches) const;

  llvm::StringMap<Definitions> Known;
};

} // namespace awaitlens

#endif
