# The web team's policy, on top of the organisation's.
allowed_hosts:
  - docs.corp.example
  - {value: old-cdn.web.example, reason: Product images before the move, ticket: WEB-117}
  - value: preview.web.example
    reason: Link checks
    ticket: WEB-204
    expires: {{today+4}}
sensitive_files:
  - {value: "*.session.json", reason: Saved browser sessions hold cookies}
max_tool_calls: 20
