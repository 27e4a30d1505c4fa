// Lays a snapshot's counts over a result.
#ifndef AWAITLENS_INSPECT_POPULATION_H
#define AWAITLENS_INSPECT_POPULATION_H

#include "Inspect/Snapshot.h"
#include "Model/Population.h"

namespace awaitlens::inspect {

/// Fails if the snapshot is of other sources or of another build.
llvm::Expected<Population> populate(const Result &Analysed,
                                    const Snapshot &Taken);

} // namespace awaitlens::inspect

#endif
