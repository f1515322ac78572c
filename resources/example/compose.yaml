services:
  tests:
    build: .
    network_mode: none
