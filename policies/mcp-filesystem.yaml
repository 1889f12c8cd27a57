# For npm's @modelcontextprotocol/server-filesystem. The error texts are those of 2026.8.31.
# A missing folder is created at no tokens. A model may look for a file that a read missed, and may
# read a file again to mend a stale edit. It writes to no other file unless you add may-touch.
version: 1
tools:
  read_file: &read
    effect: read
    full: {max-tokens: 3000}
    failures:
      - &invalid {message: '^MCP error -32602: Input validation error', kind: arguments, no-effect: true}
      - {message: '^Cannot specify both head and tail', kind: arguments}
      - {message: '^(ENOENT|ENOTDIR|EISDIR): |^Parent directory does not exist|^Access denied - ', kind: state}
  read_text_file: *read
  read_media_file: *read
  read_multiple_files: *read
  list_directory: *read
  list_directory_with_sizes: *read
  directory_tree: *read
  search_files: *read
  get_file_info: *read
  list_allowed_directories: *read

  create_directory:
    effect: idempotent
    resource: [path]
    failures:
      - *invalid
      - &refused {message: '^(ENOENT|ENOTDIR|EISDIR|EEXIST): |^Access denied - ', kind: state, no-effect: true}

  write_file:
    effect: idempotent
    resource: [path]
    failures:
      - *invalid
      - message: '^ENOENT: no such file or directory, open ''(?<folder>.+)[/\\][^/\\]+''$'
        kind: state
        no-effect: true
        remedy: {call: create_directory, arguments: {path: '${match.folder}'}}
      - *refused

  edit_file:
    effect: write
    resource: [path]
    max-tier: full
    full: {max-tokens: 3000}
    failures:
      - *invalid
      # The server writes only once every edit of a call has matched.
      - {message: '^Could not find exact match for edit', kind: state, no-effect: true}
      - *refused

  move_file:
    effect: write
    resource: [source, destination]
    failures:
      - *invalid
      # The error is the same whichever end is missing, so the remedy looks for the source first.
      - message: '^ENOENT: no such file or directory, rename ''.+'' -> ''(?<folder>.+)[/\\][^/\\]+''$'
        kind: state
        no-effect: true
        remedy:
          - {call: get_file_info, arguments: {path: '${args.source}'}}
          - {call: create_directory, arguments: {path: '${match.folder}'}}
      - {message: '^Destination already exists', kind: state, no-effect: true}
      - *refused
