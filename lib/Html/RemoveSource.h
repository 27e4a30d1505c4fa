// Takes quoted code out of a result. Names, types, sizes and places stay.
#ifndef AWAITLENS_HTML_REMOVESOURCE_H
#define AWAITLENS_HTML_REMOVESOURCE_H

#include "Model/Comparison.h"
#include "Model/Result.h"

namespace awaitlens {

void removeSource(Result &Analysed);
void removeSource(Comparison &Changes);

} // namespace awaitlens

#endif
