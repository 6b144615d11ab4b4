"""A thin command line over `harness.api`, which each command imports only when it runs."""
