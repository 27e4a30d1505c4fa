# Asio, standalone and in Boost, with Beast and Boost's vocabulary types.
# Tested against Boost 1.81.
models:
  types:
    - names: "*asio::awaitable"
      is: lazy-task
    - names: "*asio::experimental::coro"
      is: lazy-task
    - names:
        ["*asio::const_buffer*", "*asio::mutable_buffer*", boost::core::basic_string_view,
         boost::basic_string_view, boost::basic_string_ref]
      is: view
    - names:
        ["*asio::experimental::basic_channel", "*asio::experimental::basic_concurrent_channel",
         "*asio::basic_waitable_timer", "*asio::basic_deadline_timer"]
      is: signal
    - names: [boost::optional, boost::shared_ptr, boost::intrusive_ptr, boost::function,
              boost::variant2::variant]
      is: owner
    - names: [boost::lock_guard, boost::unique_lock, boost::shared_lock]
      is: lock-guard
  functions:
    - names: ["asio::*", "boost::asio::*", "boost::beast::*"]
      is: opaque
    - names: ["*asio::async_initiate", "*asio::async_compose"]
      returns: all
    - names: "*asio::co_spawn"
      calls: 1
      detaches: 1
    - names: ["*asio::post", "*asio::defer", "*asio::dispatch"]
      posts: all
      returns: all
    - names:
        ["*asio::io_context::run*", "*asio::io_context::poll*", "*asio::thread_pool::join",
         "*asio::thread_pool::wait", "*asio::thread_pool::attach", "*asio::system_context::join"]
      is: drains
