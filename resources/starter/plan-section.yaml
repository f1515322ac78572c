
# How the job runs. The policy must list the directory, the timezone and each host.
plan:
  job_class: draft
  working_directory: .
  timezone: UTC
  retries: 0
  egress_hosts: []
  # argv: [make, test]
