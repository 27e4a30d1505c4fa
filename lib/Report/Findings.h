// The formats of `lint`, other than JSON. Each prints all of the document's
// findings, so select them first.
#ifndef AWAITLENS_REPORT_FINDINGS_H
#define AWAITLENS_REPORT_FINDINGS_H

#include "Model/Result.h"
#include "Report/SourceFiles.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

/// Clang's diagnostic format, in colour if OS has colours enabled. Prints
/// nothing but the findings.
void writeDiagnostics(llvm::ArrayRef<Finding> Findings, SourceFiles &Sources,
                      llvm::raw_ostream &OS);

/// These three also report each unit that failed.
void writeSarif(const Result &Document, SourceFiles &Sources,
                llvm::raw_ostream &OS);
/// What a step cannot show as annotations goes to OS as plain lines, and to
/// Summary as Markdown.
void writeGitHubAnnotations(const Result &Document, llvm::raw_ostream &OS,
                            llvm::raw_ostream &Summary);
void writeGitLabReport(const Result &Document, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
