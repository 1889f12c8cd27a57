package dev.repairscope.properties;

/** Something in a conversation that must be explained, or else fails a test. */
sealed interface Finding permits Breach, Divergence {
  Scenario scenario();
}
