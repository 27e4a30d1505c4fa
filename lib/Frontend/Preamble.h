// A unit's forced headers and leading includes, parsed once for many units.
#ifndef AWAITLENS_FRONTEND_PREAMBLE_H
#define AWAITLENS_FRONTEND_PREAMBLE_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <vector>

namespace awaitlens {

/// What an analysis would have noticed while it parsed the headers, and could
/// learn later only by loading all of them.
struct PreambleNotes {
  /// As leadingIncludes gives them.
  std::vector<std::string> Includes;
  /// As Provenance::Sources.
  std::map<std::string, std::string> Sources;
  /// The next value of __COUNTER__.
  uint32_t Counter = 0;
  /// Then no unit that begins so is plain.
  bool DeclaresHandle = false;
  /// As UserTemplates::Written.
  bool HasUserTemplates = false;
  bool ExtendsLibrary = false;
  /// IDs in the AST: of the specialisations, in the order of their making.
  std::vector<uint32_t> Specialisations;
  /// IDs in the AST.
  std::vector<uint32_t> Coroutines;

  static void fields(auto &Self, auto &&Visit) {
    Visit("includes", Self.Includes);
    Visit("sources", Self.Sources);
    Visit("counter", Self.Counter);
    Visit("declares_handle", Self.DeclaresHandle);
    Visit("has_user_templates", Self.HasUserTemplates);
    Visit("extends_library", Self.ExtendsLibrary);
    Visit("specialisations", Self.Specialisations);
    Visit("coroutines", Self.Coroutines);
  }
};

struct Preamble {
  /// In the format of Clang's precompiled headers.
  llvm::StringRef Ast;
  PreambleNotes Notes;
};

} // namespace awaitlens

#endif
