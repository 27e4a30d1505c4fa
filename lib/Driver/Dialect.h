// Has Clang read a unit in the language of the build's compiler.
#ifndef AWAITLENS_DRIVER_DIALECT_H
#define AWAITLENS_DRIVER_DIALECT_H

#include "Driver/Installation.h"

namespace awaitlens {

void adoptDialect(const Installation &Builder, BuildFlags &Flags,
                  AnalysisOptions &Options);

} // namespace awaitlens

#endif
