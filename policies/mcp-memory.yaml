# For npm's @modelcontextprotocol/server-memory. The error texts are those of 2026.8.31.
# An entity that an observation needs is created at no tokens. The server skips what it already
# holds, so every tool that writes is idempotent.
version: 1
tools:
  read_graph: &read
    effect: read
    failures:
      - &invalid {message: '^MCP error -32602: Input validation error', kind: arguments, no-effect: true}
  search_nodes: *read
  open_nodes: *read

  create_entities: {effect: idempotent, resource: [entities.name], failures: *invalid}
  create_relations: &relations
    effect: idempotent
    resource: [relations.from, relations.to]
    failures: *invalid
  delete_relations: *relations
  delete_entities: {effect: idempotent, resource: [entityNames], failures: *invalid}
  delete_observations: {effect: idempotent, resource: [deletions.entityName], failures: *invalid}

  add_observations:
    effect: idempotent
    resource: [observations.entityName]
    failures:
      - *invalid
      - message: '^Entity with name (?<name>.+) not found$'
        kind: state
        no-effect: true
        remedy:
          call: create_entities
          arguments: {entities: [{name: '${match.name}', entityType: unknown, observations: []}]}
