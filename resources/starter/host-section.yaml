
# The limits on a free host. A job that stays on this machine needs none of these keys.
host_class: free_inference
allowed_tools: [read_file, list_dir]
output_sink: local_drafts/
sla: none
human_merge: required
max_wall_clock_s: 180
max_tool_calls: 12
assumption_policy: refuse_if_unspecified
