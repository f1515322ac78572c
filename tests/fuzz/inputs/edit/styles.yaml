# A card
x-base: &base {sla: none, human_merge: "required"}
<<: *base
goal: >-
  Fix the paging
files:   # listed
  - 'src/é.py'
  - {a: 1, b: [2, 3]}
? tags
: [a,
   b, ]
plan:
  argv: [sh, -c, "cd web && npm test"]
  env: {TZ: UTC}
