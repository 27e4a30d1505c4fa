// A result that quotes no code: names, types, sizes and places alone. It is
// built field by field, so a field that is added to the model stays out.
#ifndef AWAITLENS_HTML_WITHOUTSOURCE_H
#define AWAITLENS_HTML_WITHOUTSOURCE_H

#include "Model/Comparison.h"
#include "Model/Result.h"

namespace awaitlens {

Result withoutSource(const Result &Analysed);
/// New is the later result, without its source.
Comparison withoutSource(const Comparison &Changes, const Result &New);

} // namespace awaitlens

#endif
