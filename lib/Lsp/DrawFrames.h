// Frames as code lenses, inlay hints and hovers.
#ifndef AWAITLENS_LSP_DRAWFRAMES_H
#define AWAITLENS_LSP_DRAWFRAMES_H

#include "Lsp/Drawing.h"
#include "Model/Result.h"
#include "Shrink/ShrinkPlan.h"

namespace awaitlens {

/// Its arguments are a document's URI and the index of a coroutine.
inline constexpr llvm::StringLiteral ReportCommand = "awaitlens.report";

/// Those that Shown defines. A template is its largest instantiation.
std::vector<CoroutineId> coroutinesIn(const Result &Measured,
                                      const Document &Shown,
                                      const Places &Texts);

/// Whether `shrink` may find something.
bool isWasteful(const Coroutine &Coro);

/// A hover's value is plain text in columns, not yet the protocol's.
void drawFrame(const Result &Measured, CoroutineId Id, const Document &Shown,
               Drawing &Drawn);

/// Plan is that of Coro.
void drawShrinking(const FramePlan &Plan, const Coroutine &Coro,
                   const Document &Shown, Drawing &Drawn);

} // namespace awaitlens

#endif
