// The viewer's page, with a result inside it.
#ifndef AWAITLENS_HTML_HTMLREPORT_H
#define AWAITLENS_HTML_HTMLREPORT_H

#include "Model/Comparison.h"
#include "Model/Population.h"
#include "Model/Result.h"
#include "llvm/Support/raw_ostream.h"

namespace awaitlens {

struct HtmlOptions {
  /// The folder to which the result's paths are relative.
  std::string Root;
  /// Without it the page has names, types and places, but no source line and
  /// no expression.
  bool IncludeSource = true;
  /// The difference from an older result.
  std::optional<Comparison> Changes;
  /// The frames that a process had.
  std::optional<Population> Counts;
};

/// Writes one self-contained file. Returns a warning for each source file that
/// could not be read; the page says so too.
std::vector<std::string> writeHtmlReport(Result Analysed, HtmlOptions Options,
                                         llvm::raw_ostream &Out);

/// Writes the page with no result in it. It takes a JSON file in the browser.
void writeEmptyHtmlPage(llvm::raw_ostream &Out);

} // namespace awaitlens

#endif
