package dev.repairscope.peers;

/** Scores outputs in place of a reviewing model, at no tokens. It must be thread-safe. */
@FunctionalInterface
public interface Scorer {
  /**
   * From 0 for an unusable output to 1 for a sound one. {@link Double#NaN}, any other number or an
   * exception means "cannot tell", which is no evidence against the peer.
   *
   * @param request a tool's arguments as JSON, a lone message, or a whole conversation with roles
   */
  double score(String ability, String request, String output);
}
