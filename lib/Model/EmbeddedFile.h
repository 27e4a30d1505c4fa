// A data file compiled into the program by awaitlens_embed in CMake.
#ifndef AWAITLENS_MODEL_EMBEDDEDFILE_H
#define AWAITLENS_MODEL_EMBEDDEDFILE_H

#include <string_view>
#include <vector>

namespace awaitlens {

struct EmbeddedFile {
  std::string_view Name;
  std::string_view Text;
};

} // namespace awaitlens

#endif
