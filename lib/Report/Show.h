// The views of one coroutine that `show` prints.
#ifndef AWAITLENS_REPORT_SHOW_H
#define AWAITLENS_REPORT_SHOW_H

#include "Model/Result.h"
#include "llvm/Support/Error.h"

namespace awaitlens {

enum class ShowFormat { Text, Lowered, Dot, Mermaid };
constexpr auto spellings(ShowFormat) {
  return std::array{"text", "lowered", "dot", "mermaid"};
}

/// The instantiations of the one coroutine that Query names, largest first.
/// Query is a name, a symbol or FILE:LINE. The error lists the candidates when
/// it names several, and the nearest name when it names none.
llvm::Expected<std::vector<const Coroutine *>>
findCoroutine(const Result &Document, llvm::StringRef Query);

/// Finds the coroutine and prints it. Writes nothing when it fails.
llvm::Error writeShow(const Result &Document, llvm::StringRef Query,
                      ShowFormat Format, llvm::raw_ostream &OS);

} // namespace awaitlens

#endif
