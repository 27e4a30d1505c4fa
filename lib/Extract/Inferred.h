// What the analysis has inferred of types and functions, written as models.
#ifndef AWAITLENS_EXTRACT_INFERRED_H
#define AWAITLENS_EXTRACT_INFERRED_H

#include "Extract/UnitIndex.h"
#include "Flow/Program.h"

namespace awaitlens {

/// A line for each that AnalysisOptions::InferModels matches: "types: " or
/// "functions: ", and a model in YAML. It analyses more functions.
std::vector<std::string> inferModels(UnitIndex &Unit, flow::Program &World);

} // namespace awaitlens

#endif
