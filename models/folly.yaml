# folly::coro. Tested against folly 2026.01.
models:
  types:
    - names: [folly::coro::Task, folly::coro::TaskWithExecutor, folly::coro::AsyncGenerator,
              folly::coro::Generator]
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
      returns: all
    - names: folly::coro::Generator::begin
      resumes: this
      borrows: this
    - names: [folly::coro::TaskWithExecutor::start, folly::coro::TaskWithExecutor::startInlineUnsafe]
      detaches: this
    - names: [folly::coro::Task::semi, folly::SemiFuture::defer*]
      returns: this
      is: lazy
    - names: folly::coro::detachOnCancel
      abandons: 0
    - names: folly::LockedPtr::scopedUnlock
      is: unlocks
    - names: [folly::coro::blockingWait, folly::coro::blocking_wait_fn::operator()]
      joins: 0
      is: drains
    - names: [folly::Future::get, folly::Future::wait, folly::SemiFuture::get, folly::SemiFuture::wait]
      joins: this
    - names: [folly::coro::*AsyncScope::add, folly::coro::*AsyncScope::addWithSourceLoc,
              folly::coro::CancellableAsyncScope::co_schedule]
      stores: 0
    - names: [folly::coro::*AsyncScope::*oinAsync, folly::coro::AsyncScope::cleanup]
      returns: this
      is: drains
    - names: [folly::Executor::add, folly::EventBase::runInEventBaseThread]
      posts: 0
    - names: [folly::Baton::wait, folly::Baton::try_wait_for, folly::Latch::wait]
      waits: this
    - names: [folly::EventBase::loop*, folly::ManualExecutor::drain, folly::ThreadPoolExecutor::join]
      is: drains
  roles:
    - names: [folly::coro::co_error, folly::coro::co_result, "folly::coro::co_cancelled*",
              "folly::coro::co_stopped*"]
      is: ends-task
    - {names: folly::CancellationToken::isCancellationRequested, is: tests-stop}
