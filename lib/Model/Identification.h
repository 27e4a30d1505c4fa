// How stored results name a release, and the contents of a file.
#ifndef AWAITLENS_MODEL_IDENTIFICATION_H
#define AWAITLENS_MODEL_IDENTIFICATION_H

#include <optional>
#include <string>
#include <string_view>

namespace awaitlens {

/// Such as "1.2.0".
std::string_view releaseVersion();

/// Tells changed bytes from unchanged ones. It does not resist a forger.
std::string digestOf(std::string_view Bytes);
/// Absent if it cannot be read.
std::optional<std::string> digestOfFile(std::string_view Path);

} // namespace awaitlens

#endif
