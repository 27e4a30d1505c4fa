# folly::coro. Tried on folly 2026.01, but not in the tests.
models:
  types:
    - names: [folly::coro::Task, folly::coro::TaskWithExecutor, folly::coro::AsyncGenerator]
      is: lazy-task
    - names: [folly::Future, folly::SemiFuture]
      is: eager-task
    - names: [folly::Function, folly::Optional, folly::Try, folly::fbvector, folly::small_vector]
      is: owner
    - names: folly::Range
      is: view
    - names: folly::LockedPtr
      is: lock-guard
    - names: [folly::coro::Baton, folly::coro::*Queue, folly::coro::Mutex, folly::coro::SharedMutex*]
      is: signal
  functions:
    - names: "folly::*"
      is: opaque
    - names: [folly::coro::co_invoke, folly::coro::co_invoke_fn::operator()]
      calls: 0
    - names: [folly::coro::blockingWait, folly::coro::blocking_wait_fn::operator()]
      joins: 0
      is: drains
    - names: [folly::Future::get, folly::Future::wait, folly::SemiFuture::get, folly::SemiFuture::wait]
      joins: this
    - names: [folly::coro::AsyncScope::add, folly::coro::CancellableAsyncScope::add]
      stores: 0
    - names: [folly::coro::AsyncScope::joinAsync, folly::coro::CancellableAsyncScope::*oinAsync]
      returns: this
      is: drains
    - names: [folly::Executor::add, folly::EventBase::runInEventBaseThread]
      posts: 0
    - names: [folly::EventBase::loop*, folly::ManualExecutor::drain, folly::ThreadPoolExecutor::join]
      is: drains
