// The library models that ship in models/.
#ifndef AWAITLENS_CONFIG_BUILTINMODELS_H
#define AWAITLENS_CONFIG_BUILTINMODELS_H

#include "Model/LibraryModels.h"

namespace awaitlens {

/// The built-in models and then the user's, which therefore win.
LibraryModels withBuiltinModels(const LibraryModels &Own = {});

} // namespace awaitlens

#endif
