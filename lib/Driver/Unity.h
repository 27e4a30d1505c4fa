// Unity builds, in which one unit includes several sources.
#ifndef AWAITLENS_DRIVER_UNITY_H
#define AWAITLENS_DRIVER_UNITY_H

#include <string>
#include <vector>

namespace awaitlens {

/// The C++ sources that File includes, free of symbolic links. They are looked
/// for beside it, and then from Directory.
std::vector<std::string> includedSources(const std::string &File,
                                         const std::string &Directory);

} // namespace awaitlens

#endif
