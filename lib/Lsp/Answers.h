// The answers to the editor's questions about a document.
#ifndef AWAITLENS_LSP_ANSWERS_H
#define AWAITLENS_LSP_ANSWERS_H

#include "Lsp/Workbench.h"

namespace awaitlens {

/// The member at a path of keys, or null.
const json::Value &memberAt(const json::Value &Object,
                            std::initializer_list<llvm::StringRef> Keys);

/// A request that is asked again and again, until its jobs are done.
struct Question {
  json::Value Id;
  std::string Uri;
  json::Value Parameters;
  /// A position is an empty range.
  lsp::Range Where;
  bool TakesMarkdown = false;
  Clock::time_point Asked = Clock::now();
};

/// Each is absent while the question has to wait.
std::optional<json::Value> answerLenses(Workbench &Bench,
                                        const Question &Asked);
std::optional<json::Value> answerHints(Workbench &Bench, const Question &Asked);
std::optional<json::Value> answerHover(Workbench &Bench, const Question &Asked);
std::optional<json::Value> answerActions(Workbench &Bench,
                                         const Question &Asked);

} // namespace awaitlens

#endif
