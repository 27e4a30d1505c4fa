// Which build of the program this is.
#ifndef AWAITLENS_DRIVER_BUILDID_H
#define AWAITLENS_DRIVER_BUILDID_H

#include <string>

namespace awaitlens {

/// Bytes that change with the program or with any library that it has loaded.
std::string buildIdentity();

} // namespace awaitlens

#endif
