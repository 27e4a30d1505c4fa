# TooManyCooks. Tried on its own tests, but not in ours. Its executors are behind function pointers.
models:
  functions:
    - names: [tmc::aw_spawn::fork, tmc::aw_spawn::detach, tmc::aw_spawn_tuple::fork,
              tmc::aw_spawn_tuple::detach]
      detaches: this
    - names: tmc::post
      detaches: 1
