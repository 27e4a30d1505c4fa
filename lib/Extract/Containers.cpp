#include "Extract/Containers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace awaitlens {
namespace {

using flow::Loan;

enum class Storage { Unknown, Contiguous, Deque, Nodes, Buckets, Single };

Storage storageOf(llvm::StringRef Class) {
  if (Class.contains("flat_") || Class.ends_with("vector"))
    return Storage::Contiguous;
  if (Class.starts_with("unordered_") || Class.starts_with("node_hash_"))
    return Storage::Buckets;
  if (Class.ends_with("_ptr"))
    return Storage::Single;
  return llvm::StringSwitch<Storage>(Class)
      .Cases({"basic_string", "priority_queue", "basic_sstring", "QList",
              "QVector", "QString", "QByteArray"},
             Storage::Contiguous)
      .Cases({"deque", "queue", "stack"}, Storage::Deque)
      .Cases({"list", "forward_list", "map", "multimap", "set", "multiset"},
             Storage::Nodes)
      .Cases({"optional", "variant", "any", "function", "move_only_function",
              "Function"},
             Storage::Single)
      .Default(Storage::Unknown);
}

bool isOneOf(llvm::StringRef Name,
             std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

std::optional<flow::Marks>
effectOfInsertion(Storage Kind, llvm::StringRef Class, llvm::StringRef Method) {
  switch (Kind) {
  case Storage::Contiguous:
    return 0;
  case Storage::Deque: {
    bool IsAtEnd = Class != "deque" || Method.ends_with("_back") ||
                   Method.ends_with("_front");
    return IsAtEnd ? Loan::Iterator : 0;
  }
  case Storage::Buckets:
    return Loan::Iterator;
  case Storage::Single:
    return Loan::Resets;
  default:
    return std::nullopt;
  }
}

} // namespace

OwnerOperation describeOperation(llvm::StringRef Class,
                                 llvm::StringRef Method) {
  Storage Kind = storageOf(Class);
  bool IsKeyed = Class.ends_with("map");
  bool Replaces = isOneOf(Method, {"operator=", "assign", "reset"}) ||
                  (Class == "atomic" && isOneOf(Method, {"store", "exchange"}));
  OwnerOperation Result;
  Result.Inserts =
      Replaces || Method.starts_with("push") || Method.contains("emplace") ||
      Method.starts_with("insert") || Method.starts_with("append") ||
      isOneOf(Method, {"operator+=", "replace", "resize", "fill"}) ||
      (IsKeyed && Method == "operator[]");
  Result.Removes = Replaces || Method.starts_with("pop") ||
                   Method.starts_with("erase") ||
                   Method.starts_with("remove") ||
                   isOneOf(Method, {"clear", "extract", "unique", "swap"});
  if (Kind == Storage::Unknown || Method == "swap")
    return Result;

  if (Replaces || Method == "clear") {
    Result.Invalidates = Kind == Storage::Single ? Loan::Resets : 0;
  } else if (Result.Removes) {
    Result.Invalidates = Loan::Erases;
  } else if (Result.Inserts ||
             isOneOf(Method, {"reserve", "rehash", "shrink_to_fit"})) {
    Result.Invalidates = effectOfInsertion(Kind, Class, Method);
    Result.Grows = Result.Inserts && Kind != Storage::Single;
  }
  return Result;
}

bool hasStableEnd(llvm::StringRef Class) {
  return llvm::is_contained({Storage::Nodes, Storage::Buckets},
                            storageOf(Class));
}

} // namespace awaitlens
