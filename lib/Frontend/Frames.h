// Gives each extracted coroutine its frame.
#ifndef AWAITLENS_FRONTEND_FRAMES_H
#define AWAITLENS_FRONTEND_FRAMES_H

#include "Frontend/SourceIndex.h"
#include "Layout/Estimate.h"

namespace awaitlens {

/// Those of the coroutines, and the launches.
std::vector<CoroutineCall *> callsIn(Extraction &Extracted);

/// Attaches the frames that were seen while Clang optimised the unit, and
/// estimates the others.
void attachClangFrames(Extraction &Extracted, const ObservedUnit &Seen,
                       clang::ASTContext &Context, const SyntaxLookup &SourceOf,
                       bool Optimised);

/// For each instantiated coroutine that has no frame yet.
void estimateMissingFrames(Extraction &Extracted, clang::ASTContext &Context,
                           LayoutStyle Style);

/// The result of one unit. Sources is as in Provenance.
Result toResult(Extraction Extracted, Unit Analysed,
                std::map<std::string, std::string> Sources);

} // namespace awaitlens

#endif
