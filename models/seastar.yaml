# Seastar. Not tested against its headers.
models:
  types:
    - names: seastar::future
      is: eager-task
    - names: [seastar::lw_shared_ptr, seastar::shared_ptr, seastar::basic_sstring,
              seastar::noncopyable_function]
      is: owner
    - names: [seastar::gate, seastar::basic_semaphore, seastar::condition_variable,
              seastar::promise, seastar::queue, seastar::shared_mutex]
      is: signal
  functions:
    - names: "seastar::*"
      is: opaque
    # A continuation's closure is freed when its call returns.
    - names: [seastar::future::then, seastar::future::then_wrapped, seastar::future::then_unpack,
              seastar::future::handle_exception]
      drops: 0
      returns: this
    - names: [seastar::do_with, seastar::smp::submit_to, seastar::coroutine::parallel_for_each::*]
      calls: all
    - names: [seastar::future::get, seastar::future::get0, seastar::future::wait]
      joins: this
    - names: [seastar::gate::close, seastar::app_template::run]
      is: drains
