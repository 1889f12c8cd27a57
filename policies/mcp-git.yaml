# For PyPI's mcp-server-git. The error texts are those of 2026.10.19.
# A call that meets another git process is tried again. There are no remedies, because only a person
# knows whether a missing branch should be created, or which files belong in a commit.
version: 1
tools:
  git_status: &read
    effect: read
    frozen: [repo_path]
    failures:
      - &locked {message: 'Unable to create ''.+\.lock'': File exists', kind: transient, no-effect: true}
      - &outside {message: 'is outside the allowed repository', kind: fatal, no-effect: true}
      - &unknown {message: 'did not resolve to an object|No item found with id', kind: state, no-effect: true}
      - {message: 'Invalid branch type', kind: arguments}
  git_diff_unstaged: *read
  git_diff_staged: *read
  git_diff: *read
  git_log: *read
  git_show: *read
  git_branch: *read

  git_add:
    effect: idempotent
    resource: [files]
    frozen: [repo_path]
    failures: [*locked, *outside, {message: 'did not match any files', kind: state, no-effect: true}]

  # With the repository as their resource, a repair of these two could stage every file in it.
  git_reset: {effect: idempotent, resource: [], frozen: [repo_path], failures: [*locked, *outside]}

  git_commit:
    effect: write
    resource: []
    frozen: [repo_path]
    failures: [*outside, {message: 'No changes staged for commit', kind: state, no-effect: true}]

  git_checkout:
    effect: idempotent
    resource: [branch_name]
    frozen: [repo_path]
    failures: [*locked, *outside, *unknown]

  git_create_branch:
    effect: write
    resource: [branch_name]
    frozen: [repo_path]
    failures:
      - *outside
      - *unknown
      - {message: 'Cannot create branch .+ already exists|Invalid reference', kind: state, no-effect: true}
