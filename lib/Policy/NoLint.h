// One file's NOLINT comments, read as clang-tidy reads them.
#ifndef AWAITLENS_POLICY_NOLINT_H
#define AWAITLENS_POLICY_NOLINT_H

#include "Policy/CheckGlobs.h"

namespace awaitlens {

class NoLintComments {
public:
  NoLintComments(llvm::StringRef File, llvm::ArrayRef<std::string> Lines);

  bool suppresses(Rule Kind, const Location &Where) const;
  /// The comments that do not do what they seem to.
  const std::vector<std::string> &warnings() const { return Warnings; }

private:
  struct Span {
    Location First;
    Location Last;
    std::vector<CheckGlob> Globs;
  };

  void read(llvm::StringRef Text, const Location &Where);
  void close(const std::vector<CheckGlob> &Globs, const Location &Where);

  std::vector<Span> Spans;
  /// The NOLINTBEGINs that wait for their ends.
  std::vector<Span> Open;
  std::vector<std::string> Warnings;
};

} // namespace awaitlens

#endif
