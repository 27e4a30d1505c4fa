// JSON for any value made of bools, integers, strings, enums with spellings(),
// optionals, vectors, maps from strings, and structs with fields().
#ifndef AWAITLENS_JSON_JSONMAPPING_H
#define AWAITLENS_JSON_JSONMAPPING_H

#include "Model/Names.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"
#include <limits>
#include <map>

namespace awaitlens {

inline constexpr uint64_t MaxJsonBytes = uint64_t{2} << 30;
inline constexpr unsigned MaxJsonDepth = 64;

namespace detail {
template <typename T> constexpr bool IsOptional = false;
template <typename T> constexpr bool IsOptional<std::optional<T>> = true;
template <typename T> constexpr bool IsVector = false;
template <typename T> constexpr bool IsVector<std::vector<T>> = true;
template <typename T> constexpr bool IsMap = false;
template <typename T> constexpr bool IsMap<std::map<std::string, T>> = true;
} // namespace detail

/// Replaces each byte that is not UTF-8 with U+FFFD.
std::string validUtf8(llvm::StringRef Text);
void writeJsonString(llvm::json::OStream &Out, llvm::StringRef Text);

template <typename T>
void writeJsonValue(llvm::json::OStream &Out, const T &Value);

/// Writes nothing for an absent optional.
template <typename T>
void writeJsonField(llvm::json::OStream &Out, llvm::StringRef Key,
                    const T &Value) {
  if constexpr (detail::IsOptional<T>) {
    if (Value)
      writeJsonField(Out, Key, *Value);
  } else {
    Out.attributeBegin(Key);
    writeJsonValue(Out, Value);
    Out.attributeEnd();
  }
}

template <typename T>
void writeJsonValue(llvm::json::OStream &Out, const T &Value) {
  if constexpr (std::is_enum_v<T>) {
    writeJsonString(Out, nameOf(Value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    Out.value(Value);
  } else if constexpr (std::is_convertible_v<const T &, llvm::StringRef>) {
    writeJsonString(Out, Value);
  } else if constexpr (detail::IsVector<T>) {
    Out.arrayBegin();
    for (const auto &Element : Value)
      writeJsonValue(Out, Element);
    Out.arrayEnd();
  } else if constexpr (detail::IsMap<T>) {
    Out.objectBegin();
    for (const auto &[Key, Element] : Value)
      writeJsonField(Out, validUtf8(Key), Element);
    Out.objectEnd();
  } else {
    Out.objectBegin();
    T::fields(Value, [&](llvm::StringRef Key, const auto &Member) {
      writeJsonField(Out, Key, Member);
    });
    Out.objectEnd();
  }
}

/// Writes one document, without a newline. With an Indent of 0 it is one line.
template <typename T>
void writeAsJson(const T &Value, llvm::raw_ostream &OS, unsigned Indent = 0) {
  llvm::json::OStream Out(OS, Indent);
  writeJsonValue(Out, Value);
}

/// Somewhere to put a parsed value. Its type is erased, so that the parser
/// fills structs as it goes, builds no tree, and is compiled once.
struct JsonTarget {
  /// The operations that a type lacks are null.
  struct Shape {
    JsonTarget (*Engage)(void *) = nullptr;
    void (*SetBool)(void *, bool) = nullptr;
    void (*SetInteger)(void *, uint64_t Bits) = nullptr;
    int64_t Least = 0;
    uint64_t Most = 0;
    /// Fails for an unknown enumerator.
    bool (*SetString)(void *, const std::string &) = nullptr;
    JsonTarget (*Append)(void *) = nullptr;
    /// Gives an empty target for an unknown key.
    JsonTarget (*Field)(void *, std::string_view Key) = nullptr;
  };

  void *Object = nullptr;
  const Shape *Type = nullptr;
};

template <typename T> JsonTarget jsonTarget(T &Value);

namespace detail {
template <typename T> JsonTarget fieldOf(void *Object, std::string_view Key) {
  T &Value = *static_cast<T *>(Object);
  if constexpr (IsMap<T>) {
    return jsonTarget(Value[std::string(Key)]);
  } else {
    JsonTarget Found;
    T::fields(Value, [&](std::string_view Name, auto &Member) {
      if (Name == Key)
        Found = jsonTarget(Member);
    });
    return Found;
  }
}

template <typename T> bool setString(void *Object, const std::string &Text) {
  T &Value = *static_cast<T *>(Object);
  if constexpr (std::is_enum_v<T>) {
    std::optional<T> Known = fromName<T>(Text);
    Value = Known.value_or(Value);
    return Known.has_value();
  } else {
    Value = Text;
    return true;
  }
}

template <typename T> constexpr JsonTarget::Shape shapeOf() {
  if constexpr (IsOptional<T>)
    return {.Engage = [](void *Object) {
      return jsonTarget(static_cast<T *>(Object)->emplace());
    }};
  else if constexpr (std::is_same_v<T, bool>)
    return {.SetBool = [](void *Object, bool Value) {
      *static_cast<T *>(Object) = Value;
    }};
  else if constexpr (std::is_integral_v<T>)
    return {.SetInteger =
                [](void *Object, uint64_t Bits) {
                  *static_cast<T *>(Object) = static_cast<T>(Bits);
                },
            .Least = std::numeric_limits<T>::min(),
            .Most = std::numeric_limits<T>::max()};
  else if constexpr (std::is_enum_v<T> || std::is_same_v<T, std::string>)
    return {.SetString = setString<T>};
  else if constexpr (IsVector<T>)
    return {.Append = [](void *Object) {
      return jsonTarget(static_cast<T *>(Object)->emplace_back());
    }};
  else
    return {.Field = fieldOf<T>};
}
} // namespace detail

template <typename T> JsonTarget jsonTarget(T &Value) {
  static const JsonTarget::Shape Type = detail::shapeOf<T>();
  return {&Value, &Type};
}

/// Objects under the key Parent ("" for the document itself) must have Key.
struct RequiredKey {
  std::string_view Parent;
  std::string_view Key;
};

/// Unknown keys are skipped, and a missing key leaves its field as it was. An
/// error gives the JSON path, as in "$.units[2].file: expected a string".
llvm::Error parseJsonInto(llvm::StringRef Text, JsonTarget Target,
                          llvm::ArrayRef<RequiredKey> Required = {});

/// The same, for a struct whose unsigned field VersionKey is its version.
/// Another version is refused as that, whatever else is wrong with it.
llvm::Error parseVersionedJson(llvm::StringRef Text, JsonTarget Target,
                               llvm::ArrayRef<RequiredKey> Required,
                               std::string_view VersionKey, unsigned Version);

template <typename T>
llvm::Expected<T> parseAsJson(llvm::StringRef Text,
                              llvm::ArrayRef<RequiredKey> Required = {}) {
  T Value{};
  if (llvm::Error Failure = parseJsonInto(Text, jsonTarget(Value), Required))
    return std::move(Failure);
  return Value;
}

} // namespace awaitlens

#endif
