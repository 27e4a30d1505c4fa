// Findings as diagnostics, and their fixes as code actions.
#ifndef AWAITLENS_LSP_DRAWFINDINGS_H
#define AWAITLENS_LSP_DRAWFINDINGS_H

#include "Lsp/Drawing.h"
#include "Model/Result.h"

namespace awaitlens {

/// Each of these adds to Drawn. The finding is in Shown.
void drawFinding(const Finding &Found, const Document &Shown, Places &Texts,
                 Drawing &Drawn);
void drawFix(const Finding &Found, const Document &Shown, Places &Texts,
             Drawing &Drawn);
void drawUnchecked(const UncheckedFunction &Subject, const Document &Shown,
                   Drawing &Drawn);

/// Says that Shown was not analysed, at its first error if Cause has one.
Drawing drawFailure(const Document &Shown, llvm::StringRef Cause,
                    llvm::StringRef Verdict = "not analysed");

/// The protocol's edits, by URI.
using EditsByUri = std::map<std::string, std::vector<lsp::TextEdit>>;

json::Object codeAction(const std::string &Title, llvm::StringLiteral Kind,
                        const EditsByUri &Edits);

} // namespace awaitlens

#endif
