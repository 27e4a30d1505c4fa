# Event loops with a C interface. Tested against libevent 2.1.
models:
  functions:
    - names: [event_base_dispatch, event_base_loop, event_dispatch, ev_run, uv_run,
              g_main_loop_run, g_application_run, sd_event_loop]
      is: drains
    - names: [g_main_context_iteration, sd_event_run]
      is: steps
