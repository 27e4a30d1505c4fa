# async_simple. Tried on its own tests, but not in ours. The rest is inferred from its headers.
models:
  functions:
    # The first task to finish resumes the caller, and the others run on.
    - names: async_simple::coro::collectAny
      abandons: all
    # The task starts later, on its executor.
    - names: async_simple::coro::RescheduleLazy::detach
      detaches: this
