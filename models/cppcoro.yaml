# cppcoro. Tried on its own tests, but not in ours.
models:
  types:
    - names: [cppcoro::task, cppcoro::shared_task]
      is: lazy-task
  functions:
    - names: cppcoro::sync_wait
      joins: 0
      is: drains
    - names: [cppcoro::when_all, cppcoro::when_all_ready]
      returns: all
    - names: cppcoro::async_scope::spawn
      detaches: 0
    - names: [cppcoro::async_scope::join, cppcoro::io_service::process_*]
      is: drains
