# Boost.Cobalt. Tested against Boost 1.91.
models:
  types:
    # A dropped promise is asked to cancel, and runs on until its operation has ended.
    - names: boost::cobalt::promise
      is: eager-task
    - names: boost::cobalt::task
      is: lazy-task
    - names: [boost::cobalt::channel, boost::cobalt::wait_group]
      is: signal
  functions:
    - names: [boost::cobalt::join, boost::cobalt::gather, boost::cobalt::as_result,
              boost::cobalt::as_tuple]
      returns: all
    # A loser that was moved in is cancelled and awaited. Any other runs on.
    - names: [boost::cobalt::race, boost::cobalt::left_race]
      returns: all
      is: leaves-lvalues
    - names: boost::cobalt::run
      joins: 0
      is: drains
    - names: boost::cobalt::spawn
      detaches: 1
    - names: [boost::cobalt::promise::detach, boost::cobalt::promise::operator+]
      detaches: this
    - names: boost::cobalt::wait_group::push_back
      stores: 0
    - names: boost::cobalt::wait_group::wait*
      returns: this
  roles:
    # It destroys the coroutines that wait on it.
    - {names: boost::cobalt::channel, is: cancels-waits}
