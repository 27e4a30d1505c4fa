awaitlens_tests(Flow awaitlensFlow)
