package dev.repairscope.benchmarks.alfworld;

/** The two wordings in which ALFWorld has published its games. */
public enum Grammar {
  /** Since ALFWorld 0.4: {@code move X to Y}, arrival at a receptacle, and {@code help}. */
  MOVE("move", "to"),
  /** Before it: {@code put X in/on Y}, and arrival at a numbered location. */
  PUT("put", "in/on");

  final String verb;
  final String preposition;

  Grammar(String verb, String preposition) {
    this.verb = verb;
    this.preposition = preposition;
  }

  /** The command that puts an object down. */
  public String put(String object, String receptacle) {
    return String.join(" ", verb, object, preposition, receptacle);
  }
}
