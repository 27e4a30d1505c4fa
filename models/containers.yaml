# Containers and smart pointers, of the standard library and of those that follow its names.
models:
  types:
    - names:
        [absl::flat_hash_*, absl::node_hash_*, absl::btree_*, absl::InlinedVector, folly::F14*Map,
         folly::F14*Set, boost::circular_buffer, seastar::circular_buffer, QList, QHash, QMultiHash,
         QMap, QMultiMap, QSet, QVarLengthArray]
      is: owner
  roles:
    - {names: [deque, queue, stack], is: segmented}
    - {names: [list, forward_list, map, multimap, set, multiset], is: nodes}
    - {names: ["unordered_*", "node_hash_*", "F14Node*"], is: buckets}
    - names:
        ["*vector", "*flat_*", "btree_*", basic_string, basic_sstring, priority_queue, InlinedVector,
         "F14Value*", "F14Vector*", "F14Fast*", circular_buffer, QHash, QMultiHash, QSet, QVarLengthArray, QList, QVector, QString, QByteArray]
      is: contiguous
    - {names: [stable_vector, static_vector, inplace_vector, boost::circular_buffer, QMap, QMultiMap], is: nodes}
    - {names: ["*_ptr", optional, variant, any, function, move_only_function, Function], is: single}
    - {names: "*queue", is: queue}
    - {names: [std::stack, std::queue], is: adaptor}
    - {names: optional, is: in-place}
    - {names: [intrusive_ptr, QSharedPointer], is: shared-pointer}
    - {names: [weak_ptr, QPointer, QWeakPointer], is: weak-pointer}
    - {names: std::unique_ptr, is: unique-pointer}
    - {names: any, is: erased}
    - {names: ["*ref", "*Ref"], is: function-ref}
    - {names: std::basic_string, is: text}
    - {names: std::basic_string_view, is: text-view}

    - names: ["push*", "*emplace*", "insert*", "append*", prepend, operator+=, replace, resize, fill,
              "*map::operator[]", "*Map::operator[]", "QHash::operator[]"]
      is: inserts
    - {names: ["*_back", "*_front", "*queue::*", "*stack::*"], is: at-end}
    - {names: ["pop*", "erase*", "remove*", "take*", extract, unique], is: removes}
    - {names: [pop, pop_front, takeFirst], is: dequeues}
    - {names: resize, is: resizes}
    - {names: extract, is: unlinks}
    - {names: [operator=, assign, reset, store, exchange], is: replaces}
    - {names: clear, is: clears}
    - {names: swap, is: swaps}
    - {names: reserve, is: reserves}
    - {names: [reserve, rehash, shrink_to_fit], is: rearranges}
    - {names: [release, swap, extract, splice, merge], is: transfers}
    - {names: [release, detach], is: releases}
    - {names: [end, cend], is: end}
    - {names: [size, length, empty, size_bytes], is: measures}

    - {names: [make_shared, allocate_shared, make_unique, make_optional], is: makes-owner}
    - {names: [shared_from_this, sharedFromThis], is: shares-this}
    - {names: [std::erase, std::erase_if], is: erases-from}
