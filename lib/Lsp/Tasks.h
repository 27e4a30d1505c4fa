// What the jobs do. Each runs in a child, and reports drawings.
#ifndef AWAITLENS_LSP_TASKS_H
#define AWAITLENS_LSP_TASKS_H

#include "Lsp/Document.h"
#include "Lsp/Job.h"
#include "Lsp/Settings.h"

namespace awaitlens {

struct TaskContext {
  const ServerSettings &Settings;
  const OpenDocuments &Open;
  Reporter Tell;
};

/// The findings of every open document, in up to three rounds: with the unit of
/// Active, then with those of all documents, and then with whole projects.
void checkDocuments(const TaskContext &Context, const std::string &Active);

/// These are done for one document, and only when the editor asks.
enum class Extra { Frames, Fixes, Shrinking, Page };

/// "no frames"
llvm::StringRef failureOf(Extra Wanted);

/// Page is where Extra::Page writes the report.
void drawExtra(const TaskContext &Context, Extra Wanted, const Document &Shown,
               const std::string &Page);

} // namespace awaitlens

#endif
