# Event loops, and the waits of threads outside the standard library. docs/models.md says
# which are tested.
models:
  functions:
    - names: [event_base_dispatch, event_base_loop, event_dispatch, ev_run, uv_run,
              g_main_loop_run, g_application_run, sd_event_loop]
      is: drains
    - names: [g_main_context_iteration, sd_event_run]
      is: steps
    - names: ["boost::atomics::*::wait", "boost::condition_variable*::*wait*", boost::latch::wait,
              "absl::Notification::WaitForNotification*", absl::BlockingCounter::Wait]
      waits: this
    - names: sem_wait
      waits: 0
    - names: [boost::thread::join, boost::thread_group::join_all, "tbb::*task_group*::wait"]
      is: drains
  roles:
    - {names: "boost::atomics::atomic*", is: atomic}
