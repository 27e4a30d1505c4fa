# Boost.Cobalt. Tried on Boost 1.91, but not in the tests.
models:
  types:
    # A promise is eager, but is cancelled when it is destroyed, as a task is.
    - names: boost::cobalt::task
      is: lazy-task
    - names: [boost::cobalt::channel, boost::cobalt::wait_group]
      is: signal
  functions:
    - names: [boost::cobalt::join, boost::cobalt::gather, boost::cobalt::race,
              boost::cobalt::left_race, boost::cobalt::as_result, boost::cobalt::as_tuple]
      returns: all
    - names: boost::cobalt::run
      joins: 0
      is: drains
    - names: boost::cobalt::spawn
      detaches: 1
    - names: [boost::cobalt::promise::detach, boost::cobalt::promise::operator+]
      detaches: this
    - names: boost::cobalt::wait_group::push_back
      stores: 0
