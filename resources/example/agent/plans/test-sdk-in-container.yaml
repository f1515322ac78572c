job_class: unit-tests
working_directory: .
timezone: UTC
retries: 2
user: builder
egress_hosts: [api.internal.example, mirror.corp.example]
env:
  TEST_API_TOKEN: secret:TEST_API_TOKEN
argv: [python3, -m, unittest, payments/tests/test_sdk.py]
citations:
  user: repo:Dockerfile
