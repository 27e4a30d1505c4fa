# TooManyCooks. Tried on its own tests, but not in ours. Its executors are behind function pointers.
models:
  functions:
    - names: [tmc::aw_spawn::detach, tmc::aw_spawn_tuple::detach]
      detaches: this
    - names: [tmc::aw_spawn::fork, tmc::aw_spawn_tuple::fork]
      posts: this
      detaches: this
    - names: tmc::aw_fork_group::fork
      stores: 0
    - names: tmc::post
      detaches: 1
    - names: tmc::reschedule
      is: steps
  roles:
    # Their destructors resume the waiters.
    - names: [tmc::mutex, tmc::semaphore, tmc::rw_lock, tmc::latch, tmc::barrier, tmc::atomic_condvar,
              tmc::auto_reset_event, tmc::manual_reset_event]
      is: cancels-waits
