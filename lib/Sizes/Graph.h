// Links the calls of all units into one await graph.
#ifndef AWAITLENS_SIZES_GRAPH_H
#define AWAITLENS_SIZES_GRAPH_H

#include "Model/Result.h"

namespace awaitlens {

/// The graph holds indices into Analysed.Coroutines, so build it once they are
/// in their final order. Entry points come heaviest first.
AwaitGraph buildAwaitGraph(const Result &Analysed);

} // namespace awaitlens

#endif
