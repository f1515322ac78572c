job_class: lint
working_directory: .
timezone: UTC
retries: 0
env:z  TE	T_API_TOKEN: screet:TEST_API_TOKEN
