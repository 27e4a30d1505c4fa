// A YAML document as a tree that checks what is read from it.
#ifndef AWAITLENS_CONFIG_YAML_H
#define AWAITLENS_CONFIG_YAML_H

#include "Config/Spelling.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace awaitlens {

inline constexpr size_t MaxYamlBytes = 1 << 20;
inline constexpr unsigned MaxYamlDepth = 32;

struct YamlEntry;

/// An accessor that finds something else than it expects records the error and
/// gives an empty value, so that readers need not check each step.
class YamlNode {
public:
  llvm::StringRef scalar() const;
  bool boolean() const;
  /// A sequence's elements. Any other value stands for a list of itself.
  llvm::ArrayRef<YamlNode> list() const;
  std::vector<std::string> strings() const;
  /// A mapping's entries, in order.
  llvm::ArrayRef<YamlEntry> entries() const;
  /// The same, for a mapping that may have only these keys.
  llvm::ArrayRef<YamlEntry> entries(llvm::ArrayRef<llvm::StringRef> Keys) const;

  template <typename Enum> Enum enumerator(llvm::StringRef Noun) const {
    if (std::optional<Enum> Known = fromName<Enum>(scalar()))
      return *Known;
    fail(unknownName(Noun, scalar(), namesOf<Enum>()));
    return Enum{};
  }

  /// Records an error at this node, unless there is one already.
  void fail(const llvm::Twine &Problem) const;

private:
  friend class YamlDocument;
  enum class Kind { Null, Scalar, Sequence, Mapping };

  class YamlDocument *Document = nullptr;
  const char *Position = nullptr;
  Kind Shape = Kind::Null;
  std::string Text;
  std::vector<YamlNode> Elements;
  std::vector<YamlEntry> Entries;
};

struct YamlEntry {
  YamlNode Key;
  YamlNode Value;
};

/// Parses Text and hands it to Read. Gives the first error of either, as
/// "FILE:LINE:COLUMN: problem".
llvm::Error readYaml(llvm::StringRef Text, llvm::StringRef FileName,
                     llvm::function_ref<void(const YamlNode &Root)> Read);

} // namespace awaitlens

#endif
