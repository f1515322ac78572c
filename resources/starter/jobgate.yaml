# The organisation's policy: what a job may use on a remote runner. It adds to the built-in bans on env files, keys,
# shells, pushes and deploys. A team's own jobgate.yaml goes in its folder under cards/.
#
# An entry is a value, or {value: ..., reason: ..., ticket: ..., owner: ..., expires: YYYY-MM-DD}.

# The kinds of data that may leave this machine. Add internal_code only if your own rules let private code leave.
allowed_data_classes: [synthetic, public_repo, public_docs]

# What a plan may assume. Whatever is not listed is blocked.
working_directory: [.]
timezone: [UTC]
allowed_hosts: []

# The most that a job may ask for.
max_retries: 2
max_tool_calls: 40
max_wall_clock_s: 600

# Files that never leave, beside the built-in ones, as gitignore patterns.
sensitive_files: []

# The allowlists that teams may add to, such as allowed_hosts.
teams_may_add: []
