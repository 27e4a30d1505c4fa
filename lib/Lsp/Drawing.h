// What a job found about one document, ready to be sent to the editor.
#ifndef AWAITLENS_LSP_DRAWING_H
#define AWAITLENS_LSP_DRAWING_H

#include "Lsp/Document.h"

namespace awaitlens {

/// A value of the protocol, and where it applies.
struct Anchored {
  lsp::Range Where;
  json::Value Value = nullptr;
};

struct Drawing {
  std::string Uri;
  /// The unit that the findings come from. That of a header may change.
  std::string Unit;
  std::vector<Anchored> Diagnostics, Actions, Lenses, Hints, Hovers;
  /// Where a costlier job may have an action: a fix for findings, and a smaller
  /// frame for frames.
  std::vector<Anchored> Prospects;
  /// Why there is nothing but a diagnostic that says so.
  std::optional<std::string> Failure;
  /// The findings about frames are still to come.
  bool HasLimits = false;
  /// There may be more when the whole project has been analysed.
  bool IsPartial = false;

  std::string encode() const;
  static llvm::Expected<Drawing> decode(llvm::StringRef Text);
};

/// Appends the values of those on the lines of Within. Editors ask with the
/// cursor, which is seldom on the very word.
void appendValues(llvm::ArrayRef<Anchored> All, json::Array &Values,
                  std::optional<lsp::Range> Within = std::nullopt);
bool anyOnLines(llvm::ArrayRef<Anchored> All, lsp::Range Within);

} // namespace awaitlens

#endif
