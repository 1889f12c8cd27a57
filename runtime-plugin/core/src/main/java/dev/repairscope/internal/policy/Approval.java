package dev.repairscope.internal.policy;

import dev.repairscope.internal.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which calls of a tool wait for the approver. */
public enum Approval {
  NEVER,
  /** Any call of a repair other than a plain retry. */
  REPAIRS,
  /** The agent's own calls too. */
  ALWAYS;

  /** Written as false, true or always. */
  static ScalarShape<Approval> shape() {
    return new ScalarShape<>(
        "true, false, always",
        List.of("true", "false", "always"),
        scalar ->
            Spelling.fold(scalar.text()).equals("always")
                ? Optional.of(ALWAYS)
                : Shapes.truth(scalar.text()).map(on -> on ? REPAIRS : NEVER),
        value -> value == ALWAYS ? "always" : (Object) (value == REPAIRS),
        Map.of("enum", List.of(true, false, "yes", "no", "on", "off", "always")));
  }
}
