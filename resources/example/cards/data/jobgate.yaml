# The data team's policy, on top of the organisation's.
allowed_hosts:
  - {value: "search-mock.data.example:9200", reason: Search engine loaded with sample products, ticket: DATA-61}
timezone:
  - {value: Europe/London, reason: Reports follow the shop's trading day, ticket: DATA-40}
sensitive_files:
  - {value: "*.parquet", reason: Warehouse extracts hold real orders}
